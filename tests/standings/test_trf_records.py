"""What TRF26 states beside the players' lines."""

from pathlib import Path

import pytest
from trf_reports import SWISS, player_line, report, team_line

from halfpoint.archives.read import read_archive
from halfpoint.errors import InputError
from halfpoint.standings.reading import read_event, standings
from halfpoint.standings.tiebreaks import tiebreaks

EVENTS = Path(__file__).parent / "events"
# North beats South 1½-½, and then draws with West. Nothing is said of the other rounds.
TEAMS = report(
    player_line(1, "N1", 2, 1, "3 w 1", "5 b 1"),
    player_line(2, "N2", 0.5, 2, "4 b =", "6 w 0"),
    player_line(3, "S1", 0, 3, "1 b 0"),
    player_line(4, "S2", 0.5, 4, "2 w ="),
    player_line(5, "W1", 0, 5, "", "1 w 0"),
    player_line(6, "W2", 1, 6, "", "2 b 1"),
    player_line(7, "E1", 0, 7),
    player_line(8, "E2", 0, 8),
    *(
        team_line(n + 1, name, 0, 0, 2 * n + 1, 2 * n + 2)
        for n, name in enumerate(["North", "South", "West", "East"])
    ),
)
AS_PLAYED = {"North": [3, 2.5], "South": [0, 0.5], "West": [1, 1], "East": [0, 0]}


@pytest.fixture
def saved(tmp_path):
    def save(text, *records, name="event.trf"):
        (tmp_path / name).write_text(text + "\n".join(records), encoding="utf-8")
        return tmp_path / name

    return save


def test_three_points_for_a_win(caplog):
    result = standings(EVENTS / "three_points_162.trf")
    table = result.table.set_index(result.table["player"].str.split(",").str[0])
    ahead = table.loc[["Brandt", "Dunne", "Garrow"]]
    assert (table.loc["Aldous", "points"], ahead["points"].tolist()) == (3, [4, 4, 4])
    assert table.loc["Aldous", "points_rank"] > ahead["points_rank"].max()
    assert "Scoring 3-1-0" in result.summary()
    assert not caplog.text


def test_teams_may_be_listed_in_record_310_alone():
    table = standings(EVENTS / "teams_310_only.trf", by="match").table
    assert dict(table[["player", "points"]].to_numpy()) == {
        "Otters": 4,
        "Voles": 2,
        "Herons": 2,
        "Newts": 0,
    }


def test_a_question_mark_is_an_unfinished_game(saved):
    path = EVENTS / "unknown_result_question_mark.trf"
    assert standings(path).left_out == {"unfinished": 1}
    stated = saved(path.read_text(encoding="utf-8"), "162  X 0.5")
    points = [tiebreaks(read_event(p)).loc["Aldous, Pim", "points"] for p in (path, stated)]
    assert points == [2, 2.5]


@pytest.mark.parametrize(
    ("records", "changes"),
    [
        ([], {}),
        (["362 TW 3.0   TD 1.0   TL 0.0"], {"North": [4, 2.5]}),
        (["162  W 3.0    D 1.0    L 0.0"], {"North": [3, 7], "South": [0, 1], "West": [1, 3]}),
        (
            ["240 F   1    3", "240 H   2    2    4"],
            {"West": [3, 3], "South": [1, 1.5], "East": [1, 1]},
        ),
        (["240 H   3    4"], {}),
        (["320  2.0  1.5 000   4"], {"East": [2, 1.5]}),
        (["320             4"], {"East": [1, 1]}),
        (["330 -+   1   3   4"], {"East": [2, 2]}),
        (["330 --   1   3   4"], {}),
        (["330 -+   1   3   4", "299 +   1.0   1.5"], {"East": [1, 1.5]}),
        (["330 -+   1   3   4", "299 -  0.0  0.5   1    3"], {"East": [2, 2], "West": [1, 1.5]}),
        (["299    -1.0  -0.5    2    1    3"], {"North": [2, 2], "West": [0, 0.5]}),
        (["299 W   2.0   2.0    2    3"], {"West": [2, 2]}),
        (["802   4 EAST     2.0    2.0 HPB    1.0   HPB    1.0"], {"East": [2, 2]}),
        (
            ["802   4 EAST     2.0    2.0   3 b  2.0f", "299 +   1.0   1.5"],
            {"East": [1, 2]},
        ),
    ],
    ids=lambda value: " & ".join(value)[:50] if isinstance(value, list) else "",
)
def test_a_teams_records_set_its_points(saved, caplog, records, changes):
    path, expected = saved(TEAMS, *records), AS_PLAYED | changes
    table = tiebreaks(read_event(path, "match"))
    assert table[["points", "board_points"]].T.to_dict("list") == expected
    by_board = tiebreaks(read_event(path, "board"))["points"].to_dict()
    assert by_board == {team: board_points for team, (_, board_points) in expected.items()}
    assert "WARNING" not in caplog.text


@pytest.mark.parametrize(
    ("record", "player", "points"),
    [
        ("240 H   3    6", "Falk, Ida", 1),
        ("162  P 0.5", "Eder, Max", 1),
        ("162  W 3.0    D 2.0    L 1.0", "Falk, Ida", 3),
        ("299          -0.5  999    1", "Adler, Ana", 2.5),
        ("299 +         0.5", "Costa, Rui", 1),
    ],
)
def test_a_players_records_set_their_points(saved, record, player, points):
    assert tiebreaks(read_event(saved(SWISS, record))).loc[player, "points"] == points


def test_a_report_may_name_its_tiebreaks(saved):
    table = tiebreaks(read_event(saved(SWISS, "212 PTS,SB")))
    assert (
        table.query("points == 1.5")
        .sort_values("points_rank")["sonneborn_berger"]
        .is_monotonic_decreasing
    )
    assert not table["points_rank"].equals(tiebreaks(read_event(saved(SWISS)))["points_rank"])


@pytest.mark.parametrize(
    ("record", "warning"),
    [
        ("XXS WW=3.0 BW=3.0", "record XXS may bear on the points, and is not read"),
        ("340 +-   1   3   4", "record 340 may bear"),
        ("801  4 EAST   2  2.0       HHHH", "record 801 may bear"),
        ("202 EDET/P,BH:MP", "tie-breaks that are not computed (EDET/P)"),
        ("299 W   3.0", "record 299 is not read"),
        ("299 +   2.0   2.5    1    1", "'North' in round 1 are not counted"),
        ("240 F   1    1", "'North' has both a bye and an opponent in round 1"),
    ],
)
def test_a_record_that_is_not_counted_gets_a_warning(saved, caplog, record, warning):
    table = tiebreaks(read_event(saved(TEAMS, record), "match"))
    assert table[["points", "board_points"]].T.to_dict("list") == AS_PLAYED
    assert warning in caplog.text


def test_the_teams_stated_totals_are_checked(saved, caplog):
    text = TEAMS.replace(team_line(1, "North", 0, 0, 1, 2), team_line(1, "North", 4, 2.5, 1, 2))
    north = standings(saved(text), by="match").table.set_index("player").loc["North"]
    assert north[["points", "file_points", "file_board_points", "file_rank"]].tolist() == [
        3,
        4,
        2.5,
        1,
    ]
    assert "The file's points differ" in caplog.text


def test_pooled_reports_say_that_their_records_are_not_read(saved, caplog):
    read_event([saved(SWISS, name="a.trf"), EVENTS / "three_points_162.trf"])
    assert "records 162 are read only when a report is ranked alone" in caplog.text


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("162  W three", "line 16: record 162: expected results and their points"),
        ("362 TW 1.0   TD 2.0", "a win must be worth more"),
        ("240 H   1    9", "no team has the number '9'"),
        ("330 +-   1   3", "two teams' numbers"),
        ("320  1/2  2.0", "'1/2' is not a number"),
        ("299 Q   1.0", "expected a result in column 5"),
    ],
)
def test_a_faulty_record_stops_the_standings_but_not_the_ratings(saved, record, message):
    with pytest.raises(InputError, match=message):
        read_event(saved(TEAMS, record), "match")
    assert len(read_archive(saved(TEAMS, record)).games) == 4
