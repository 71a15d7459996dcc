"""The configs that the tutorials print."""

import re

import yaml

from halfpoint.archives.ratings import read_ratings
from halfpoint.pipeline.config.experiment import check_experiment
from halfpoint.pipeline.config.plan import gather_experiments
from halfpoint.pipeline.shipped import SHIPPED
from halfpoint.studies.sweep.runs import swept_configs


def blocks(page, language):
    text = (SHIPPED / "docs/tutorials" / page).read_text("utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_new_experiment_has_its_games_and_its_sweep():
    config = yaml.safe_load("".join(blocks("experiment.md", "yaml")))
    experiment = check_experiment(config)
    assert all((SHIPPED / file).exists() for file in experiment.archive.files)
    assert len(swept_configs(config, experiment.sweep)) == 3


def test_the_own_schedule_has_its_priors_and_its_parameters(tmp_path):
    experiment = check_experiment(yaml.safe_load("".join(blocks("audit.md", "yaml"))))
    assert experiment.grid_parameters[2:] == ("over_the_board",)
    pairings, priors, _ = blocks("audit.md", "csv")
    (file := tmp_path / experiment.own_schedule.priors).write_text(priors, "utf-8")
    assert set(read_ratings(file)["player"]) == set(re.findall(r"\w+", pairings)[2:])


def test_the_own_review_finds_its_experiments(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "club.yaml").write_text(blocks("experiment.md", "yaml")[0], "utf-8")
    (plan := tmp_path / "plan.yaml").write_text(blocks("figures.md", "yaml")[0], "utf-8")
    shown = {each.name: not each.tables_only for each in gather_experiments([plan], {})}
    assert shown == {"kaggle": True, "club": True, "thorough": True, "simulated": False}
