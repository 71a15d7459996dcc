import pytest
import yaml

from halfpoint.errors import InputError
from halfpoint.pipeline.config.experiment import Experiment, check_experiment, load_experiment
from halfpoint.pipeline.config.keys import key_table, list_keys
from halfpoint.pipeline.shipped import SHIPPED, examples
from halfpoint.review.provenance import shipped_name

LEAST = {"name": "a", "simulation": {}, "periods": {"tune_from": 1, "test_from": 2}}
MANUAL = SHIPPED / "docs/config.md"


@pytest.mark.parametrize("name", examples())
def test_each_shipped_config_is_valid_and_named_as_it_is_called(name):
    experiment = load_experiment(examples()[name])
    assert shipped_name(experiment) == name
    assert shipped_name(experiment.model_copy(update={"seed": 99})) is None
    assert ("Simulated" in experiment.note) == (experiment.archive is None)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"sead": 2}, "sead: there is no such key. Did you mean seed?"),
        (
            {"tuning": {"start": 2}},
            "tuning.start: there is no such key. Did you mean tuning.starts",
        ),
        ({"read": {"sinse": 2000}}, "Did you mean read.since?"),
        ({"origins": 3}, "Did you mean optimism.origins?"),
        ({"read": {"events": ["("]}}, "not a regular expression"),
        ({"name": "../elsewhere"}, "name: write letters"),
        ({"periods": {"tune_from": "01/01/2012", "test_from": 2}}, "tune_from: write a date"),
        ({"tuning": 3}, "tuning: write lines of `key: value`"),
        ({"periods": {"tune_from": 1}}, "periods.test_from: Field required"),
        ({"archive": {"files": ["a.csv"]}}, "either `archive` or `simulation`"),
        ({"compare_with_paper": True}, "simulated games reproduce nothing"),
        (
            {"simulation": None, "archive": {"files": ["a"], "url": "u"}},
            "needs the file's `sha256`",
        ),
    ],
)
def test_a_fault_is_named(change, message):
    with pytest.raises(InputError) as fault:
        check_experiment(LEAST | change)
    assert message in str(fault.value)


def test_the_manual_lists_every_key_as_the_schema_has_it():
    assert all(key.meaning for key in list_keys(Experiment))
    assert MANUAL.read_text("utf-8").endswith(key_table(Experiment)), "run scripts/list-keys"


def test_the_manuals_example_is_valid():
    example = MANUAL.read_text("utf-8").split("```yaml")[1].split("```")[0]
    assert check_experiment(yaml.safe_load(example)).archive
