from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from game_files import CLEAN, INPUTS, pgn_game, real, rows, save
from trf_reports import SWISS

from halfpoint.archives.read import read_archive
from halfpoint.errors import InputError

DATA = Path(__file__).parents[2] / "data"
QUARTER = DATA / "simulated-club" / "next-quarter.csv"
GAMES = pd.read_csv(QUARTER)
UNDATED = GAMES.drop(columns="date")


@pytest.fixture
def kept(tmp_path):
    """How many games some frames or PGN texts hold, as a file each, in either order."""

    def count(*contents):
        paths = [
            save(tmp_path, f"{n}.pgn", content)
            if isinstance(content, str)
            else save(tmp_path, f"{n}.csv", content.to_csv(index=False))
            for n, content in enumerate(contents)
        ]
        forwards, backwards = (read_archive(order) for order in (paths, paths[::-1]))
        assert sorted(rows(forwards)) == sorted(rows(backwards))
        assert len(forwards.games) + sum(forwards.left_out.values()) == forwards.records
        return len(forwards.games)

    return count


def as_pgn(games, moves=lambda n: f"1. a3 {'Nf3 Ng1 ' * n}"):
    return "".join(
        pgn_game(game.white, game.black, game.result, moves(n), Date=game.date, Event=game.event)
        for n, game in zip(games.index, games.itertuples(), strict=True)
    )


def corrected(games):
    return games.assign(result=games["result"].mask(games.index == 0, "0-1"))


def test_an_export_and_its_later_version(tmp_path):
    later = save(tmp_path, "later.csv", QUARTER.read_text() + "2025-03-20,Larch,Elm,1-0,x\n")
    archive = read_archive([later, QUARTER])
    assert (len(archive.games), archive.left_out) == (26, {"duplicate": 25})


@pytest.mark.parametrize(
    "files",
    [
        (GAMES[:5], GAMES[:15], GAMES),
        (GAMES[GAMES["date"] < "2025-03"], GAMES[GAMES["date"] > "2025-02"]),
        (GAMES, GAMES[::-1].drop(columns="event")),
        (GAMES, UNDATED),
        (UNDATED[:10], UNDATED),
        (GAMES, as_pgn(GAMES)),
        (GAMES, as_pgn(GAMES[:9])),
        (GAMES.assign(white_elo=1500, black_elo=1500), as_pgn(GAMES) + as_pgn(GAMES[:1])),
        (as_pgn(GAMES[:9], lambda n: ""), as_pgn(GAMES)),
        (as_pgn(GAMES[:9], lambda n: "1. a3 " + "Nf3 Ng1 " * (n or 99)), as_pgn(GAMES)),
    ],
    ids=range(10),
)
def test_versions_and_formats_count_once(kept, files):
    assert kept(*files) == len(GAMES)


def test_the_copy_with_ratings_is_kept(tmp_path):
    GAMES[:9].assign(white_elo=1500).to_csv(rated := tmp_path / "rated.csv")
    assert read_archive([QUARTER, rated]).games["white_rating"].count() == 9


def test_spellings_of_one_table_count_once():
    names = ["clean.csv", "typed_results.csv", "spreadsheet.csv", "latin1.pgn"]
    assert sorted(rows(read_archive([INPUTS / name for name in names]))) == CLEAN


def test_a_rematch_in_the_later_version_stays(kept):
    assert kept(GAMES, pd.concat([GAMES, GAMES[-1:]])) == 26


def test_rematches_in_another_event_or_round_stay(kept):
    assert kept(GAMES, GAMES[:1].assign(event="Blitz")) == 26
    both = pd.concat([GAMES.assign(event="Blitz"), GAMES])
    assert kept(both, GAMES) == 50
    assert kept(GAMES.assign(round=1), GAMES.assign(round=2)) == 50
    assert kept(GAMES[:1].assign(round="1.1"), GAMES[:1].assign(round="1.2")) == 2
    assert kept(GAMES[:1].assign(time="10:00"), GAMES[:1].assign(time="10:20")) == 2
    assert kept(as_pgn(GAMES), as_pgn(GAMES, lambda n: "1. h3 " + "Nf3 " * n)) == 50


def test_two_players_exports_share_their_games(kept):
    games = pd.DataFrame(permutations("ABCDEF", 2), columns=["white", "black"])
    games = games.assign(result="1-0", date="2024-01-15", event="Cup", round=games.index + 1)
    assert kept(*(games[(games["white"] == p) | (games["black"] == p)] for p in "AB")) == 18


def test_undated_seasons_and_matches_all_count(kept):
    rng = np.random.default_rng(0)
    season = pd.DataFrame(permutations("ABCDEF", 2), columns=["white", "black"])
    match = pd.DataFrame([("A", "B"), ("B", "A")] * 50, columns=["white", "black"])
    for pairings in (season, match):
        files = [pairings.assign(score=rng.choice([0, 0.5, 1], len(pairings))) for _ in range(9)]
        assert kept(*files) == 9 * len(pairings)
    assert len(read_archive(DATA / "etcc" / "*.csv").games) == 2 * 171


def test_a_report_and_its_earlier_version_list_each_bye_once(tmp_path):
    two_rounds = "\n".join(line[:109] for line in SWISS.splitlines())
    final, earlier = save(tmp_path, "final.trf", SWISS), save(tmp_path, "earlier.trf", two_rounds)
    alone, both = read_archive(final), read_archive([earlier, final])
    for name in ("games", "unplayed", "entrants"):
        pd.testing.assert_frame_equal(getattr(both, name), getattr(alone, name))
    assert len(both.reports) == 1


def test_a_report_that_dates_every_round_by_the_first(kept):
    games = GAMES.assign(round=GAMES["date"].rank(method="dense"))
    assert kept(games.assign(date=GAMES["date"][0]), games.assign(white_elo=1500)) == 25


@pytest.mark.parametrize(
    "files",
    [
        (GAMES, corrected(GAMES)),
        (GAMES.assign(round=1), corrected(GAMES).assign(round=1)),
        (UNDATED, corrected(UNDATED)),
        (as_pgn(GAMES), as_pgn(corrected(GAMES))),
        (GAMES, GAMES.assign(event="Renamed")),
        (GAMES, GAMES[:1]),
    ],
    ids=range(6),
)
def test_what_cannot_be_told_is_refused(kept, files):
    with pytest.raises(InputError, match=r"line \d+: .* is also in .*can't be told from rematches"):
        kept(*files)


def test_the_repeated_rows_of_a_real_table_stay_when_it_is_split(kept):
    games = pd.read_csv(real("kaggle") / "training_data.csv")
    assert kept(games[:30_000], games[30_000:], games[:9_000]) == 65_053


@pytest.mark.parametrize("vague", ["2025-01", "2025"])
def test_the_same_games_with_vaguer_dates_are_not_counted_twice(vague, tmp_path):
    def export(name, date, white="A"):
        (tmp_path / name).write_text(
            f"date,white,black,result\n{date},{white},B,1-0\n{date},C,D,0-1\n"
        )
        return tmp_path / name

    exact = export("exact.csv", "2025-01-09")
    with pytest.raises(InputError, match="fuller or vaguer date"):
        read_archive([exact, export("vague.csv", vague)])
    assert len(read_archive([exact, export("other.csv", vague, "E")]).games) == 4
