import pandas as pd
import pytest
from game_files import save

from halfpoint.archives.read import read_archive
from halfpoint.errors import InputError


def read(**columns):
    return read_archive(pd.DataFrame({"white": "Ann", "black": "Bo"} | columns))


@pytest.mark.parametrize(
    "results",
    [
        [1, 0.5, 0],
        ["1–0", "0,5 : 0,5", "0−1"],
        ["1", "½", "0"],
        ["White", "Draw", "Black"],
        ["W", "D", "L"],
        ["H", "D", "A"],
        ["A", "draw", "B"],
        ["3-1", "0-0", "2:4"],
        ["2-1 (0-1)", "1-1 (4-3 pens)", "1-2 a.e.t."],
        ["ann", "Draw", "Bo"],
        ["HOME_TEAM", "DRAW", "AWAY_TEAM"],
        ["2½-1½", "2-2", "1-3"],
    ],
)
def test_ways_to_write_a_win_a_draw_and_a_loss(results):
    assert read(result=results).games["score"].tolist() == [1, 0.5, 0]


def test_two_columns_of_goals():
    archive = read(home_score=[2, 0, 1, None], away_score=[1, 0, 3, None], neutral=[0, 1, 0, 0])
    assert archive.games["score"].tolist() == [1, 0.5, 0]
    assert archive.games["black_points"].tolist() == [1, 0, 3]
    assert archive.games["neutral"].tolist() == [False, True, False]
    assert archive.left_out == {"unfinished": 1}


def test_goals_stand_in_only_for_a_blank_result():
    archive = read(result=["home", "", "postponed"], home_goals=[1, 0, 0], away_goals=[1, 2, 0])
    assert (archive.games["score"].tolist(), archive.left_out) == ([1, 0], {"unfinished": 1})


def test_forfeits_are_not_games():
    archive = read(result=["½-½", "+/-", "- : +", "0-0", "1-0 FF", "1F-0F", "--", "½-0"])
    assert (len(archive.games), archive.left_out) == (1, {"unplayed": 7})


@pytest.mark.parametrize(
    "results",
    [["½-½", "2-0"], ["1", "2"], ["3-1", "1"], ["1-0", "01-00"], ["D", "A"], ["1", "0.7"]],
)
def test_doubtful_results_are_refused(results):
    with pytest.raises(InputError, match=f"row 1: '{results[1]}'"):
        read(result=results)


def test_a_winner_is_named_before_a_word_is_read():
    sides = {"white": ["Black", "Bo", "7"], "black": ["Bo", "White", "1"]}
    assert read(**sides, winner=["Black", "White", "1"]).games["score"].tolist() == [1, 0, 0]
    assert read(**sides, winner=["black", "white", "white"]).games["score"].tolist() == [0, 1, 1]


@pytest.mark.parametrize(
    ("winners", "message"),
    [(["Ann", "Cy"], "'Cy' is neither side"), (["Ann", ""], "no winner may")],
)
def test_doubtful_winners_are_refused(winners, message):
    with pytest.raises(InputError, match=f"row 1: {message}"):
        read(winner=winners)


def test_a_status_outranks_the_result(caplog):
    statuses = ["FT", "Match postponed (snow)", "Not finished", "Walkover", "Verified"]
    archive = read(result=["1-0", "P-P", "0-1", "1-0", "0-1"], status=statuses)
    assert archive.games["score"].tolist() == [1, 0]
    assert archive.left_out == {"unfinished": 2, "unplayed": 1}
    assert "'Verified' is no known status" in caplog.text


@pytest.mark.parametrize("points", [([1, -1], [-1, 1]), ([3, -7], [-1, 2])])
def test_negative_points_that_are_scores(points):
    assert read(score1=points[0], score2=points[1]).games["score"].tolist() == [1, 0]


def test_each_file_settles_what_its_results_mean(tmp_path):
    save(tmp_path, "a.csv", "white,black,result\nA,B,0-0\nA,B,½-½\n")
    save(tmp_path, "b.csv", "white,black,result\nC,D,0-0\nC,D,3-1\nC,D,1-2\n")
    archive = read_archive(tmp_path)
    assert (archive.games["score"].tolist(), archive.left_out) == (
        [0.5, 0.5, 1, 0],
        {"unplayed": 1},
    )


def test_a_winner_with_fewer_points_is_refused_unless_the_fewest_always_win():
    games = pd.DataFrame({"home": "A", "away": "B", "home_score": [2, 3], "away_score": 0})
    with pytest.raises(InputError, match="winner has fewer points"):
        read_archive(games.assign(winner=["A", "B"]))
    assert read_archive(games.assign(winner="B")).games["score"].tolist() == [0, 0]
