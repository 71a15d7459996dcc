"""Find the players whose joint covariance matters: matches, and groups that meet again and again.

Messages between players treat opponents as independent. That is exact without loops in the
schedule, but it can't see that a closed group's games say nothing of the group's common level.
"""

import numpy as np

from halfpoint.arrays import Floats, Integers
from halfpoint.compiled import inlined, inner

BUDGET = 200  # a group is solved jointly while its size, cubed, is within this times its games


@inner
def find_groups(
    white: Integers, black: Integers, copies: Floats, players: int
) -> tuple[Integers, Integers, Integers, Integers]:
    """Members and their offsets by group, then the games within groups and their offsets.

    A group is the largest affordable set of players linked by pairs that meet at least 1, 2, 4, …
    times. It depends on the schedule alone, and not on its order.
    """
    meetings = _meetings(white, black, copies, players)
    group, groups, least = np.full(players, -1), 0, 1
    links = np.arange(len(white))
    while len(links):
        root, size, games = np.arange(players), np.zeros(players), np.zeros(players)
        for game in links:
            first, second = _find(root, white[game]), _find(root, black[game])
            root[max(first, second)] = min(first, second)
        for player in range(players):
            size[_find(root, player)] += 1
        for game in links:
            games[_find(root, white[game])] += copies[game]
        for player in range(players):
            head = _find(root, player)
            if games[head] >= size[head] and size[head] ** 3 <= BUDGET * games[head]:
                groups += head == player
                group[player] = groups - 1 if head == player else group[head]
        least *= 2
        remaining = 0
        for game in links:
            links[remaining] = game
            remaining += meetings[game] >= least and group[white[game]] < 0
        links = links[:remaining]
    within = np.full(len(white), -1)
    for k in range(len(white)):
        if group[white[k]] == group[black[k]]:
            within[k] = group[white[k]]
    return bucket(group, groups) + bucket(within, groups)


@inner
def merge_repeats(
    white: Integers, black: Integers, outcome: Integers, loading: Floats, players: int
) -> Floats:
    """How many games each stands for. The first of identical games stands for all, as their sites
    would be equal."""
    copies, first = np.zeros(len(white)), np.full((players, 3), -1)
    for game in bucket(white, players)[0]:
        twin = first[black[game], outcome[game]]
        same = twin >= 0 and white[twin] == white[game]
        for k in range(4):
            same = same and loading[twin, k] == loading[game, k]
        if not same:
            first[black[game], outcome[game]] = game
        copies[twin if same else game] += 1
    return copies


@inlined
def _find(root: Integers, player: int) -> int:
    at = np.int64(player)
    while root[at] != at:
        root[at] = root[root[at]]
        at = root[at]
    return int(at)


@inner
def bucket(labels: Integers, count: int) -> tuple[Integers, Integers]:
    """A counting sort of the positions whose label is not negative, and each label's offset."""
    offsets = np.zeros(count + 1, np.int64)
    for label in labels:
        offsets[label + 1] += label >= 0
    for label in range(count):
        offsets[label + 1] += offsets[label]
    order, cursor = np.empty(offsets[count], np.int64), offsets.copy()
    for position, label in enumerate(labels):
        if label >= 0:
            order[cursor[label]] = position
            cursor[label] += 1
    return order, offsets


@inner
def _meetings(white: Integers, black: Integers, copies: Floats, players: int) -> Floats:
    """For each game, how often its two players meet."""
    lower = np.empty(len(white), np.int64)
    for game in range(len(white)):
        lower[game] = min(white[game], black[game])
    order, offsets = bucket(lower, players)
    meetings, tally = np.empty(len(white)), np.zeros(players)
    for player in range(players):
        own = order[offsets[player] : offsets[player + 1]]
        for game in own:
            tally[white[game] + black[game] - player] += copies[game]
        for game in own:
            meetings[game] = tally[white[game] + black[game] - player]
        for game in own:
            tally[white[game] + black[game] - player] = 0
    return meetings
