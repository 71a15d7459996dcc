"""Find the players whose joint covariance matters: matches, and groups that meet again and again.

Messages between players treat opponents as independent. That is exact without loops in the
schedule, but it can't see that a closed group's games say nothing of the group's common level.
"""

import numpy as np

from halfpoint.arrays import Floats, Integers, Records
from halfpoint.compiled import inner, kernel

BUDGET = 200  # a group is solved jointly while its size, cubed, is within this times its games

Buckets = tuple[Integers, Integers]  # positions in order of their label, and each label's offset


@kernel
def fill_games(
    games: Records,
    links: Records,
    white: Integers,
    black: Integers,
    outcome: Integers,
    loading: Floats,
    players: int,
) -> int:
    """Fill in empty `GAME` and `LINK` records, and return how many it took.

    Identical games share one, as their sites would be equal.
    """
    lower = np.zeros(len(white), np.int64)
    for k in range(len(white)):
        lower[k] = min(white[k], black[k])
    order, offsets = _buckets(lower, players)
    # Each pair is met under its lower player. `latest` is by opponent, colour and outcome, and
    # counts records from 1, so those up to `first` are another player's.
    latest, meetings, count = np.zeros(6 * players, np.int64), np.zeros(players, np.int64), 0
    for player in range(players):
        first = count
        for position in range(offsets[player], offsets[player + 1]):
            k, new = order[position], links[count]
            games[count].white, games[count].black, new.sign = white[k], black[k], 1 - outcome[k]
            new.a, new.b = loading[k, 0], loading[k, 1]
            new.u0, new.v0 = loading[k, 2], loading[k, 3]
            opponent = white[k] + black[k] - player
            kind = 6 * opponent + 3 * (white[k] == player) + outcome[k]
            twin = links[latest[kind] - 1]
            same = (twin.a == new.a) & (twin.b == new.b) & (twin.u0 == new.u0) & (twin.v0 == new.v0)
            if latest[kind] <= first or not same:
                count += 1
                latest[kind] = count
            games[latest[kind] - 1].copies += 1
            meetings[opponent] += 1
        for k in range(first, count):
            links[k].meetings = meetings[max(games[k].white, games[k].black)]
        for k in range(first, count):
            meetings[max(games[k].white, games[k].black)] = 0
    return count


@inner
def find_groups(games: Records, links: Records, players: int) -> tuple[Buckets, Buckets]:
    """The players of each group, and the games within it.

    A group is the largest affordable set of players linked by pairs that meet at least 1, 2, 4, …
    times. It depends on the schedule alone, and not on its order.
    """
    group, within = np.zeros(players, np.int64), np.zeros(len(games), np.int64)
    parent = np.zeros(players, np.int64)
    size, played = np.zeros(players, np.int64), np.zeros(players, np.int64)  # of a root's tree
    # Groups count from 1 until the end. As a literal, the 0 would compile `_buckets` again.
    count, least, linked = np.int64(0), 1, True
    while linked:
        linked = False
        for player in range(players):
            parent[player], size[player], played[player] = player, 1, 0
        for k in range(len(games)):
            game = games[k]
            if links[k].meetings >= least and not group[game.white]:
                white, black = _root(parent, game.white), _root(parent, game.black)
                head, tail, linked = min(white, black), max(white, black), True
                if head != tail:
                    parent[tail] = head
                    size[head] += size[tail]
                    played[head] += played[tail]
                played[head] += np.int64(game.copies)
        for player in range(players):
            head = _root(parent, np.uint32(player))
            if size[head] <= played[head] and float(size[head]) ** 3 <= BUDGET * played[head]:
                count += head == player
                group[player] = count if head == player else group[head]
        least *= 2
    for k in range(len(games)):
        own = group[games[k].white]
        within[k] = own - 1 if own == group[games[k].black] else -1
    for player in range(players):
        group[player] -= 1
    return _buckets(group, count), _buckets(within, count)


@inner
def _root(parent: Integers, player: int) -> int:
    """Of the player's tree in a union-find forest, halving the path on the way."""
    at = np.int64(player)
    while parent[at] != at:
        parent[at] = parent[parent[at]]
        at = parent[at]
    return at  # type: ignore[return-value]


@inner
def _buckets(labels: Integers, count: int) -> Buckets:
    """A counting sort of the positions whose label is not negative."""
    order, offsets = np.zeros(len(labels), np.int64), np.zeros(count + 1, np.int64)
    for label in labels:
        offsets[label] += label >= 0
    for label in range(count):
        offsets[label + 1] += offsets[label]
    for k in range(len(labels) - 1, -1, -1):
        if labels[k] >= 0:
            offsets[labels[k]] -= 1
            order[offsets[labels[k]]] = k
    return order, offsets
