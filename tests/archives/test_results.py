import pandas as pd
import pytest

from halfpoint.archives.read import read_archive
from halfpoint.errors import InputError


def read(**columns):
    return read_archive(pd.DataFrame(columns).assign(white="Ann", black="Bo"))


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
