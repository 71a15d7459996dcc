import pandas as pd
import pytest
from lists.clubs import CLUB, KINDS, by_name, random_games, table, untuned

from halfpoint.api import InputError
from halfpoint.lists.rating import DEFAULT_SYSTEM


@pytest.mark.parametrize("system", KINDS)
@pytest.mark.parametrize("seed", range(2))
def test_the_lines_add_up_to_the_change_between_two_lists(system, seed):
    games = random_games(seed, players=6, games=24)
    ratings = untuned(games, system)
    for player, listed in by_name(ratings).iterrows():
        explanation = ratings.explain(player, 4)
        assert explanation.after == pytest.approx(listed["rating"])
        change = explanation.table["change"].sum()
        assert change == pytest.approx(explanation.after - explanation.before, abs=1e-6)
        if pd.notna(listed["change"]):
            assert change == pytest.approx(listed["change"], abs=1e-6)
        own = games[(games["period"] == 4) & (games == player).any(axis=1)]
        assert (explanation.table["reason"] == "game").sum() == len(own)


@pytest.mark.parametrize("system", ["iccf", "elo", "glicko", "glicko2"])
def test_a_one_step_update_is_all_in_the_games(system):
    explanation = untuned(random_games(0), system).explain("P0")
    assert set(explanation.table["reason"]) == {"game"}


def test_elos_shares_are_k_times_the_surprise():
    start = pd.DataFrame({"player": list("ABC"), "rating": [2000, 2000, 2400]})
    games = table((1, "A", "B", 1), (1, "C", "A", 0.5), (1, "B", "A", 1))
    lines = untuned(games, "elo", {"white_advantage": 0}, ratings=start).explain("A").table
    assert lines["change"].tolist() == pytest.approx([10, 20 * (0.5 - 1 / 11), -10])
    assert lines[["colour", "opponent", "score"]].to_numpy().tolist() == [
        ["white", "B", 1],
        ["black", "C", 0.5],
        ["black", "B", 0],
    ]
    assert lines["opponent_rating"].tolist() == pytest.approx([2000, 2400, 2000])


@pytest.mark.parametrize("system", [DEFAULT_SYSTEM, "glickman-ep"])
def test_a_long_match_is_explained_by_its_games(system):
    games = table(*[(1, "A", "B", 1)] * 600, *[(1, "B", "A", 1)] * 200)
    lines = untuned(games, system).explain("A").table
    shares = lines.groupby("score")["change"].agg(["min", "max"])
    assert shares.loc[0, "max"] < 0 < shares.loc[1, "min"] == shares.loc[1, "max"]
    assert lines[lines["reason"].str.contains("together")]["change"].abs().sum() < 1


def test_a_period_is_named_by_label_or_date():
    ratings = untuned(CLUB / "games.csv", "iccf")
    assert ratings.explain("alder", "2023q3").period == "2023Q3"
    assert ratings.explain("Alder", "2023-08-09").period == "2023Q3"
    assert ratings.explain("Alder").period == by_name(ratings)["last_played"]["Alder"]
    assert ratings.explain("Alder", "2023Q2").table.empty
    with pytest.raises(InputError, match="rated for 2023Q1 to 2024Q4, and not for 2025Q1"):
        ratings.explain("Alder", "2025-01-01")


def test_an_idle_players_explanation_ends_at_the_present_list():
    games = pd.concat([random_games(0), table((7, "P1", "P2", 1))])
    ratings = untuned(games)
    explanation = ratings.explain("P0")
    assert explanation.after == by_name(ratings).loc["P0", "rating"]
    assert "that rating stands" in explanation.summary()
    assert "stands" not in ratings.explain("P0", 3).summary() + ratings.explain("P1").summary()
    reasons = explanation.table["reason"]
    assert reasons[reasons != "game"].str.contains("opponents' other results").tolist() == [True]
