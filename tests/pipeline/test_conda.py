import yaml

from halfpoint.pipeline.conda import write_environment


def test_the_jobs_environment_needs_no_checkout(tmp_path):
    python, _, pip = yaml.safe_load(write_environment(tmp_path / "e.yaml").read_text())[
        "dependencies"
    ]
    assert python.startswith("python=3.")
    assert {"numba", "nutpie", "snakemake"} <= {
        name.partition(">")[0].partition("<")[0] for name in pip["pip"]
    }
    assert not [
        name for name in pip["pip"] if name.startswith(("-e", "halfpoint")) or "slurm" in name
    ]
