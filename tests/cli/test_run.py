import pytest
import yaml

from halfpoint.cli.main import main
from halfpoint.pipeline.config.experiment import check_experiment


@pytest.fixture
def handed(monkeypatch, tmp_path):
    """Run the command, and return the options as Snakemake understands them."""
    from snakemake import cli

    monkeypatch.chdir(tmp_path)
    calls = []
    monkeypatch.setattr(cli, "args_to_api", lambda options, parser: not calls.append(options))

    def run(*words):
        assert main(["run", *words]) == 0
        return calls.pop()

    return run


def test_an_example_is_a_valid_config(capsys):
    assert main(["run", "--example", "football"]) == 0
    assert check_experiment(yaml.safe_load(capsys.readouterr().out)).name == "football"


def test_options_and_targets_reach_snakemake_in_any_order(handed):
    given = handed("-n", "--experiment", "elite", "paper", "baselines", "-c", "1")
    assert (given.targets, given.dryrun, given.cores) == (["paper", "baselines"], True, 1)
    assert [path.name for path in given.configfile] == ["elite.yaml"]


def test_an_option_of_ours_ends_a_list_of_snakemakes(handed):
    given = handed("-q", "rules", "--experiment", "elite", "paper")
    assert (given.targets, len(given.quiet)) == (["paper"], 1)


def test_a_run_needs_no_option(handed):
    assert handed().cores >= 1


def test_only_the_user_limits_the_rate_of_jobs(handed):
    assert handed().max_jobs_per_timespan is None
    assert handed("--max-jobs-per-timespan", "5/1m").max_jobs_per_timespan.max_jobs == 5


def test_slurm_uses_the_shipped_profile(handed):
    pytest.importorskip("snakemake_executor_plugin_slurm")
    given = handed("-q", "rules", "--slurm", "paper")
    assert (given.executor, given.targets, given.cores) == ("slurm", ["paper"], None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "neither a file nor one of: broadcasts, "),
        ("name: a\n  seed: [1\n", "line 2"),
        ("", "The config can't be used"),
        ("name: a\nperiods: {tune_from: 2020-02-30}", "not valid YAML"),
        ("name: a\nread:\n  since: 2000\n  since: 2001", "`since` on line 4 repeats line 3"),
    ],
)
def test_a_bad_experiment_is_one_message(tmp_path, capsys, text, message):
    if text is not None:
        (tmp_path / "mine.yaml").write_text(text)
    assert main(["run", "--experiment", str(tmp_path / "mine.yaml")]) == 2
    assert message in capsys.readouterr().err


def test_every_experiment_reaches_snakemake(handed):
    given = handed("--experiment", "elite", "paper", "--experiment", "tcec")
    assert [path.name for path in given.configfile] == ["elite.yaml", "tcec.yaml"]
    assert given.targets == ["paper"]
    assert given.snakefile.endswith("several.smk")


@pytest.mark.parametrize(
    ("name", "message"), [("Elite", "both named Elite"), ("published", "choose another `name`")]
)
def test_a_name_that_is_taken_is_refused(tmp_path, capsys, name, message):
    mine = tmp_path / "mine.yaml"
    mine.write_text(f"name: {name}\nsimulation: {{}}\nperiods: {{tune_from: 1, test_from: 2}}")
    assert main(["run", "-n", "--experiment", "elite", "--experiment", str(mine)]) == 2
    assert message in capsys.readouterr().err
