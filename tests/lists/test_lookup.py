import pytest
from lists.clubs import table, untuned

from halfpoint.api import read_games
from halfpoint.archives.names import name_key


@pytest.mark.parametrize("id_", [None, "7", "8"])
@pytest.mark.parametrize("name", ["ann", "LI,BO", "Bobby", "Stranger"])
def test_one_name_is_matched_as_a_file_of_games_is(name, id_):
    ledger = untuned(table((1, "Ann", "Li, Bo", 1)).assign(black_id="7"), "elo").ledger
    ledger = ledger.renamed({"bobby": "Li, Bo"})
    games = read_games(table((2, name, "Guest", 1)).assign(white_id=id_)).games
    alone, in_file = ledger.directory.match(name, id_), ledger.matched(games)["white"].item()
    assert name_key(alone) == name_key(in_file)
    assert (alone in ledger.players) == (in_file in ledger.players)
