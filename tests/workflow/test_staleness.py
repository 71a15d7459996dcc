import shutil
from pathlib import Path

import pytest

import halfpoint
from halfpoint.pipeline.shipped import SHIPPED


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Make later runs use a copy of the package, and replace some text in one of its files."""
    package = tmp_path / "src/halfpoint"
    shutil.copytree(Path(halfpoint.__file__).parent, package, ignore=lambda *_: ["__pycache__"])
    shipped = package / "pipeline/shipped.py"
    shipped.write_text(f"{shipped.read_text()}\nPIPELINE = Path({str(SHIPPED)!r})\n")
    monkeypatch.setenv("PYTHONPATH", str(package.parent))

    def replace(file, old, new):
        text = (package / file).read_text("utf-8")
        assert old in text
        (package / file).write_text(text.replace(old, new, 1), "utf-8")

    return replace


def test_a_rerun_with_no_change_does_nothing(finished):
    assert "Nothing to be done" in finished.run()


def test_a_changed_setting_reruns_only_what_uses_it(finished):
    stale = finished.stale(optimism={"origins": 3})
    assert stale == {"tune_by_origin", "measure_optimism", "write_report"}


def test_a_changed_window_reruns_all_after_the_reader(finished):
    stale = finished.stale(
        "paper", periods=finished.config["periods"] | {"tune_from": "2016-10-01"}
    )
    assert {"split_windows", "tune_system/glickman", "draw_figure5"} <= stale
    assert stale.isdisjoint({"simulate_league", "read_games", "draw_figure2"})


def test_a_changed_system_is_the_only_one_tuned_again(finished, edit):
    edit("systems/classic/elo.py", "PROVISIONAL_GAMES = 30", "PROVISIONAL_GAMES = 20")
    edit(
        "systems/glickman/update.py",
        "\nimport numpy",
        "\n# A comment changes no result.\nimport numpy",
    )
    stale = finished.stale("baselines")
    assert stale == {"tune_system/elo", "forecast_test_window/elo", "compare_systems"}


def test_a_change_of_style_reads_and_tunes_nothing_again(finished, edit):
    edit("pipeline/records/table.py", "SHOWN_ROWS = 60", "SHOWN_ROWS = 50")
    stale = finished.stale("paper", "objection_3")
    assert "write_table1" in stale
    assert not [job for job in stale if job.startswith(("read_", "split_", "tune_"))]


def test_a_newly_registered_system_is_tuned_compared_and_reported(finished, edit):
    entry = '    "fresh": Candidate(Glickman(cap=200.0), ("tau",)),\n'
    edit("systems/registry.py", "SYSTEMS = {\n", f"SYSTEMS = {{\n{entry}")
    stale = finished.stale(baselines={})
    assert {"tune_system/fresh", "forecast_test_window/fresh", "write_report"} <= stale
    assert "tune_system/glickman" not in stale
