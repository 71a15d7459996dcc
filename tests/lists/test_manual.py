"""The manual's commands and the notebook run as they are written."""

import re
import shlex

import nbformat
import pytest
from lists.clubs import ROOT
from nbclient import NotebookClient

from halfpoint.cli.main import COMMANDS, main


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    (tmp_path / "data").symlink_to(ROOT / "data")
    monkeypatch.chdir(tmp_path)


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return "".join(re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL))


def test_the_commands_run():
    commands = [shlex.split(line)[1:] for line in blocks("commands.md", "sh").splitlines()]
    assert len(commands) > 5
    for words in commands:
        if words[0] != "run":  # the notebook runs the pipeline
            assert main(words) == 0, words


def test_the_python_runs(tmp_path):
    exec(blocks("api.md", "python"), {})
    assert (tmp_path / "club.html").exists()


@pytest.mark.parametrize("command", [name for name in COMMANDS if name != "run"])
def test_the_reference_has_every_option(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    options = set(re.findall(r"--[a-z-]+[a-z]\b", capsys.readouterr().out.split("options:")[1]))
    reference = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    assert {option for option in options if option not in reference} == set()


def test_the_notebook_goes_from_an_archive_to_an_experiment(tmp_path):
    (tmp_path / "notebooks").mkdir()
    notebook = nbformat.read(ROOT / "notebooks/your_own_games.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path / "notebooks"}}).execute()
    table = tmp_path / "results/my-games/results/mine/tables/table1.csv"
    assert "Simulated games." in table.read_text(encoding="utf-8")
