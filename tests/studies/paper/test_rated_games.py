import pandas as pd
from timelines import simulated_games, timeline_of

from halfpoint.studies.paper.rated_games import filtered_ratings
from halfpoint.systems.glickman import Glickman


def test_a_game_with_only_a_year_has_no_rating_from_before_it():
    games = simulated_games(periods=4)
    games["date"] = games.pop("period").map(lambda quarter: f"2020.{3 * quarter:02}.01")
    vague = pd.DataFrame([{"date": "2020.??.??", "white": "p000", "black": "p001", "score": 1}])
    plain, mixed = (
        filtered_ratings(Glickman(), timeline_of(frame)).table.reset_index(drop=True)
        for frame in (games, pd.concat([games, vague], ignore_index=True))
    )
    assert len(plain) > 100
    pd.testing.assert_frame_equal(mixed, plain)
