import logging

import pytest
from game_files import CLEAN, INPUTS, pgn_game, rows, save

from halfpoint.archives.read import read_archive
from halfpoint.cli.main import main


@pytest.fixture
def games(capsys, monkeypatch):
    monkeypatch.setattr(logging.getLogger("halfpoint"), "handlers", [])

    def run(*arguments):
        return main(["games", *map(str, arguments)]), *capsys.readouterr()

    return run


def test_games_go_to_the_output_and_notes_to_errors(games):
    status, out, err = games(INPUTS / "duplicate_and_unfinished.pgn", "--until", "2024-01")
    assert (status, out.splitlines()[1:]) == (
        0,
        ["2024-01-15  Novák, Ján  Müller, Eva      1  Club"],
    )
    assert "Left out: 3 outside the dates, 1 duplicate, 1 unfinished." in err


def test_saving(games, tmp_path):
    assert games(INPUTS / "latin1.pgn", "-o", tmp_path / "new" / "a.parquet")[:2] == (0, "")
    assert rows(read_archive(tmp_path / "new")) == CLEAN


def test_an_error_is_one_line_and_its_advice_works(games, tmp_path):
    command = [INPUTS / "ambiguous_dates.csv", "-o", tmp_path / "a.csv"]
    status, _, err = games(*command)
    assert (status, err.count("\n"), list(tmp_path.iterdir())) == (2, 1, [])
    assert games(*command, *err.split()[-2:])[0] == 0
    assert rows(read_archive(tmp_path / "a.csv"))[0][0] == "2024-03-04"


def test_an_input_is_never_replaced(games, tmp_path):
    path = save(tmp_path, "a.csv", original := (INPUTS / "clean.csv").read_bytes())
    assert games(path, "-o", path)[0] == 2
    assert path.read_bytes() == original


def test_an_output_may_not_join_the_folder_that_is_read(games, tmp_path):
    save(tmp_path, "a.pgn", pgn_game())
    status, _, err = games(tmp_path, "-o", tmp_path / "clean.csv")
    assert status == 2 and "would read" in err


def test_suggesting_and_using_aliases(games, tmp_path):
    path = save(tmp_path, "a.pgn", pgn_game("Kramnik,V") + pgn_game("Kramnik, Vladimir", Round=2))
    assert "may be one player" in games(path)[2]
    notes = games(path, "--suggest-aliases", aliases := tmp_path / "aliases.csv")[2]
    assert "Aliases suggested: 1. Delete the wrong ones" in notes
    assert "2 games of 2 players" in games(path, "--aliases", aliases)[2]


def test_nothing_to_suggest(games, tmp_path):
    notes = games(INPUTS / "clean.csv", "--suggest-aliases", aliases := tmp_path / "aliases.csv")[2]
    assert "No aliases to suggest" in notes and "Delete" not in notes
    assert games(INPUTS / "clean.csv", "--aliases", aliases)[0] == 0


def test_escape_codes_never_reach_the_terminal(games, tmp_path):
    game = pgn_game("\x1b[2JAnn\x9b", Round=1)
    noted = games(save(tmp_path, "a.pgn", game + game.replace("e4", "d4")))
    refused = games(tmp_path / "\x1b[2J.pgn")
    for text in (noted[1], noted[2], refused[2]):
        assert "\ufffd[2J" in text and not {"\x1b", "\x9b"} & set(text)
