import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lists.clubs import KINDS, assert_same_list, by_name, random_games, table, untuned

from halfpoint.api import InputError, ReadOptions, load, rate, save


@pytest.fixture
def games():
    return random_games(0)


@pytest.fixture
def saved(games):
    return untuned(games[games["period"] <= 3], "iccf")


def test_a_resumed_list_is_one_run_with_the_saved_parameters(games, tmp_path):
    first = rate(games[games["period"] <= 3])
    assert first.fitting.tuning is not None
    save(first, tmp_path / "state")
    resumed = rate(games[games["period"] == 4], resume=tmp_path / "state")
    whole = rate(games, parameters=first.parameters)
    assert_same_list(resumed, whole)
    pd.testing.assert_frame_equal(resumed.history(), whole.history())
    assert "New to the list" in resumed.summary()


@pytest.mark.parametrize("system", KINDS)
@settings(max_examples=8, deadline=None, derandomize=True, database=None)
@given(
    seed=st.integers(0, 999),
    cut=st.integers(1, 3),
    gap=st.integers(0, 5),
    prior=st.sampled_from(["none", "tags", "list"]),
)
def test_any_cut_resumes_to_the_same_list(system, seed, cut, gap, prior, tmp_path_factory):
    games = random_games(seed, games=24)
    later = games["period"] > cut
    games.loc[later, "period"] += gap
    if prior == "tags":
        games["white_rating"] = 1500 + 20 * games.index
    names = ["P0", "P1", "P7", "Absent"]
    start = pd.DataFrame({"player": names, "rating": 2100}) if prior == "list" else None
    path = tmp_path_factory.mktemp("cut") / "state"
    save(untuned(games[~later], system, ratings=start), path)
    assert_same_list(rate(games[later], resume=path), untuned(games, system, ratings=start))


def test_resuming_starts_from_the_saved_state_and_not_from_the_games(games, saved, caplog):
    saved.state["mean"] += 1
    resumed = rate(games[games["period"] == 4], resume=saved)
    assert resumed.table["rating"].mean() > untuned(games, "iccf").table["rating"].mean() + 100
    resumed.history()
    assert "don't give the saved ratings" in caplog.text


@pytest.mark.parametrize(("first", "hint"), [(3, "--reopen"), (1, "periods 1 to 3")])
def test_a_period_given_again_is_refused(games, saved, first, hint):
    with pytest.raises(InputError, match=f"already rated through period 3.*{hint}"):
        rate(games[games["period"] >= first], resume=saved)


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ({"system": "elo"}, "rated by iccf, not by elo"),
        ({"period": 2}, "--period 1, not 2"),
        ({"parameters": {"tau": 0.3}}, "tau=0.14391, not 0.3"),
        ({"parameters": {"tua": 0.3}}, "no parameter"),
        ({"ratings": pd.DataFrame({"player": ["P0"], "rating": [2000]})}, "--ratings"),
    ],
)
def test_options_that_contradict_the_saved_list_are_refused(games, saved, option, message):
    with pytest.raises(InputError, match=message):
        rate(games[games["period"] == 4], resume=saved, **option)


def test_options_that_agree_are_taken(games, saved):
    new = games[games["period"] == 4]
    resumed = rate(new, "iccf", period=1, parameters={"tau": 0.14391}, resume=saved)
    assert resumed.last_period == "4"


def test_dated_games_cannot_continue_a_numbered_list(saved):
    with pytest.raises(InputError, match="no game has a period number"):
        rate(table(("2024-01-05", "P0", "P1", 1), time="date"), resume=saved)


def test_a_reopened_period_is_rated_whole(games):
    partial = untuned(games[:40])
    assert_same_list(rate(games[30:], resume=partial, reopen=True), untuned(games))
    with pytest.raises(InputError, match=r"lack \d+ of its 10 saved games"):
        rate(games[40:], resume=partial, reopen=True)
    with pytest.raises(InputError, match="already rated"):
        rate(games[20:], resume=partial, reopen=True)


def test_reopening_corrects_a_result():
    saved = untuned(table((1, "A", "B", 1)), "iccf")
    assert rate(table((1, "A", "B", 0)), resume=saved, reopen=True).table["player"][0] == "B"


def test_players_are_matched_by_id_and_then_by_name(tmp_path):
    first = table((1, "Smith, A", "Jones, B", 1), (1, "Jones, B", "Müller", 1))
    save(untuned(first.assign(white_id=["007", "8"], black_id=["8", ""]), "iccf"), tmp_path / "s")
    later = table((2, "Brown, A", "MÜLLER", 1), (2, "Jones, B", "müller ", 1))
    resumed = by_name(rate(later.assign(white_id=["007", "9"]), resume=tmp_path / "s"))
    assert resumed["games"].to_dict() == {
        "Jones, B": 2,
        "Jones, B (9)": 1,
        "Müller": 3,
        "Smith, A": 2,
    }
    assert resumed.loc["Smith, A", "id"] == "007"


def aliases(folder, *rows):
    pd.DataFrame(rows, columns=["alias", "player"]).to_csv(folder / "aliases.csv", index=False)
    return ReadOptions(aliases=folder / "aliases.csv")


def test_aliases_are_remembered_and_may_rename_a_saved_player(tmp_path):
    first = table((1, "Al", "Bo", 1), (1, "Bo", "Cy", 1))
    save(untuned(first, "iccf", options=aliases(tmp_path, ("Al", "Alex"))), tmp_path / "s")
    later = table((2, "Al", "Cy", 1))
    assert by_name(rate(later, resume=tmp_path / "s"))["games"]["Alex"] == 2
    renamed = rate(later, resume=tmp_path / "s", options=aliases(tmp_path, ("Alex", "Zed")))
    assert_same_list(renamed, untuned(pd.concat([first, later]).replace("Al", "Zed"), "iccf"))
    save(renamed, tmp_path / "s")
    assert load(tmp_path / "s").predict("Al", "Bo")["white"][0] == "Zed"


def test_an_alias_cannot_join_two_saved_players(games, saved, tmp_path):
    joining = aliases(tmp_path, tuple(saved.table["player"][:2]))
    with pytest.raises(InputError, match="rated apart"):
        rate(games[games["period"] == 4], resume=saved, options=joining)
