import pytest
from lists.clubs import table, untuned

from halfpoint.api import read_games


@pytest.mark.parametrize("id_", [None, "7", "8"])
@pytest.mark.parametrize(
    ("name", "aliases"),
    [("ann", {}), ("LI,BO", {}), ("Stranger", {}), ("Bobby", {"bobby": "Li, Bo"})],
)
def test_one_name_is_matched_as_a_file_of_games_is(name, aliases, id_):
    ledger = untuned(table((1, "Ann", "Li, Bo", 1)).assign(black_id="7"), "elo").ledger
    ledger = ledger.renamed(aliases)
    games = read_games(table((2, name, "Guest", 1)).assign(white_id=id_)).games
    assert ledger.directory.match(name, id_) == ledger.matched(games)["white"].item()
