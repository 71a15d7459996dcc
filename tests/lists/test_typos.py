import pytest
from lists.clubs import table, untuned

from halfpoint.api import amend, rate


@pytest.fixture(scope="module")
def saved():
    games = table((1, "Alder", "Linden", 1), (1, "Team 12", "Li, Bo", 0))
    return untuned(games.assign(black_id=[None, "7"]), "elo")


@pytest.fixture(params=["amend", "resume"])
def notes(request, saved):
    def notes(*names, **columns):
        games = table(*((2, name, "Linden", 1) for name in names)).assign(**columns)
        later = amend(saved, add=games) if request.param == "amend" else rate(games, resume=saved)
        return later.summary()

    return notes


@pytest.mark.parametrize("typo", ["Aldr", "Allder", "Aldir", "Adler", "alder."])
def test_a_slip_is_named(notes, typo):
    assert f"may be mistyped: {typo!r} for 'Alder'." in notes(typo)


def test_other_newcomers_are_not(notes):
    assert "mistyped" not in notes("Pine", "Team 13", "ALDER", "Rowan", "Rowen")


def test_two_ids_are_two_players(notes):
    assert "'Li, Bu' for 'Li, Bo'" in notes("Li, Bu")
    assert "mistyped" not in notes("Li, Bu", white_id="8")


def test_every_newcomer_is_checked_and_ten_are_named(notes):
    assert "'Zlder' for 'Alder'" in notes(*(f"Guest {n}" for n in range(100)), "Zlder")
    assert "'Alderj' for 'Alder' and 2 more." in notes(*(f"Alder{c}" for c in "abcdefghijkl"))


def test_mending_a_name_is_no_typo(saved):
    wrong, right = (table((1, name, "Linden", 1)) for name in ("Alder", "Adler"))
    assert "mistyped" not in amend(saved, remove=wrong, add=right).summary()
