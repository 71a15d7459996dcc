# One key of the config at several values. Each value is an experiment in the same graph of jobs.

from halfpoint.studies.sweep.runs import swept_configs

SWEEP = EXPERIMENT.sweep


include: "sweep_sharing.smk"


if SWEEP:
    try:
        RUNS = {value: add_experiment(c) for value, c in swept_configs(config, SWEEP).items()}
    except InputError as error:
        stop(error)
    SOURCES = {value: share_unchanged_work(run) for value, run in RUNS.items()}

    use rule _step as compare_runs with:
        input:
            files=lambda wildcards: [path for value, path in swept_verdicts()],
        output:
            figure=figure("sweep"),
            table=table("sweep"),
        params:
            call=lambda wildcards: step(
                "studies.sweep.steps.compare_runs",
                values=[value for value, path in swept_verdicts()],
                key=SWEEP.key,
            ),


rule sweep:
    """Reruns other targets at each value of one key, as the config's `sweep` says.
    `tables/sweep.csv` has every verdict that the key bears on, and `figures/sweep.pdf` shows up to
    nine."""
    input:
        section("sweep", rules.compare_runs.output) if SWEEP else unset("sweep"),
