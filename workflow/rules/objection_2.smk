# Objection 2: one Newton step was checked only on single games.

from halfpoint.pipeline.config.parameter_sets import spell_out

ACCURACY = EXPERIMENT.accuracy
SETS = [spell_out(name, EXPERIMENT.parameter_sets) for name in EXPERIMENT.grid_parameters]
SAMPLER = {"draws": ACCURACY.draws, "max_error": ACCURACY.max_error, "seed": EXPERIMENT.seed}
GRID = {"densities": ACCURACY.games_per_player, "players": ACCURACY.players}
HISTORY = {"periods": ACCURACY.history_periods, "games": ACCURACY.history_games}
MATERIAL = EXPERIMENT.thresholds.rating_points
# Six replicates make a job, so more replicates add jobs and redo none.
BATCHES = [f"{k + 1}-{min(k + 6, ACCURACY.replicates)}" for k in range(0, ACCURACY.replicates, 6)]

AUDITED = known(ACCURACY.systems or SYSTEMS, SYSTEMS, "accuracy.systems")
AUDITED = list(dict.fromkeys([*AUDITED, "glickman-ep"]))
GRID_FOLDER, HISTORY_FOLDER = shared("grid", SAMPLER, GRID), shared("history", SAMPLER, HISTORY)
SCHEDULES = "+".join(ACCURACY.schedules)  # in one job, as each job must import PyMC and compile
WITH_MATCHES = SCHEDULES if "match" in ACCURACY.schedules else "match"
GRID_CASES = expand(
    f"{GRID_FOLDER}/{SCHEDULES}-{{parameters}}-{{batch}}.npz",
    parameters=SETS,
    batch=BATCHES,
)
HISTORY_CASES = expand(
    f"{HISTORY_FOLDER}/{{parameters}}-{{batch}}.npz", parameters=SETS, batch=BATCHES
)


use rule _step as sample_grid with:
    output:
        cases=f"{GRID_FOLDER}/{{schedules}}-{{parameters}}-{{first}}-{{last}}.npz",
        traces=f"{GRID_FOLDER}/{{schedules}}-{{parameters}}-{{first}}-{{last}}.nc",
    log:
        f"{GRID_FOLDER}/{{schedules}}-{{parameters}}-{{first}}-{{last}}.log",
    wildcard_constraints:
        schedules="[^-]+",  # a set's values may hold a minus sign
    priority: 1  # the longest jobs, so the others should run beside them
    resources:
        **needs(minutes=10, mem_mb=1000),
    params:
        call=step("studies.objection_2.sample_grid.sample_grid", **GRID, **SAMPLER),


use rule _step as sample_histories with:
    output:
        cases=f"{HISTORY_FOLDER}/{{parameters}}-{{first}}-{{last}}.npz",
        traces=f"{HISTORY_FOLDER}/{{parameters}}-{{first}}-{{last}}.nc",
    log:
        f"{HISTORY_FOLDER}/{{parameters}}-{{first}}-{{last}}.log",
    resources:
        **needs(minutes=10, mem_mb=1000),
    params:
        call=step("studies.objection_2.sample_grid.sample_histories", **HISTORY, **SAMPLER),


use rule _step as sample_densest with:
    input:
        dataset=BEFORE_TEST,
    output:
        cases="<results>/audit/densest.npz",
        traces="<results>/audit/densest.nc",
    # A chain a thread pays once the period is large.
    threads: lambda wildcards, input: 4 if Path(input.dataset).exists() and input.size_mb > 10 else 1
    resources:
        **needs(minutes=20, mem_mb=1000),
    params:
        call=step("studies.objection_2.sample_densest.sample_densest", **SAMPLER),


use rule _step as compare_on_grid with:
    input:
        cases=GRID_CASES,
    output:
        rows=shared("compared", GRID_CASES, AUDITED) + ".parquet",
    log:
        shared("compared", GRID_CASES, AUDITED) + ".log",
    resources:
        **needs(minutes=5, mem_mb=1500),
    params:
        call=step("studies.objection_2.approximations.compare_methods", systems=AUDITED),


use rule compare_on_grid as compare_on_histories with:
    input:
        cases=HISTORY_CASES,
    output:
        rows=shared("compared", HISTORY_CASES, AUDITED) + ".parquet",
    log:
        shared("compared", HISTORY_CASES, AUDITED) + ".log",


use rule compare_on_grid as compare_on_densest with:
    input:
        cases=[rules.sample_densest.output.cases],
    output:
        rows="<results>/audit/densest.parquet",
    log:
        "<results>/logs/compare_on_densest.log",


use rule _step as judge_grid with:
    input:
        rows=rules.compare_on_grid.output.rows,
    output:
        verdicts=verdicts("accuracy_grid"),
        errors=figure("accuracy"),
        onset=table("accuracy_onset"),
        ladder=figure("accuracy_ladder"),
        causes=figure("accuracy_causes"),
        cause_values=["<results>/figures/accuracy_causes.csv"],
        coverage=figure("accuracy_coverage"),
        methods=table("accuracy_methods"),
    resources:
        **needs(minutes=5, mem_mb=1500),
    params:
        call=step("studies.objection_2.steps.judge_grid", threshold=MATERIAL),


use rule _step as judge_densest with:
    input:
        rows=rules.compare_on_densest.output.rows,
    output:
        verdicts=verdicts("accuracy_densest"),
        figure=figure("accuracy_densest"),
        table=table("accuracy_densest"),
    params:
        call=step("studies.objection_2.steps.judge_densest", threshold=MATERIAL),


use rule _step as list_accuracy with:
    input:
        rows=[rules.compare_on_grid.output.rows, rules.compare_on_densest.output.rows],
    output:
        listed=["<results>/audit/accuracy.csv"],
    resources:
        **needs(minutes=5, mem_mb=1500),
    params:
        call=step("studies.objection_2.steps.list_accuracy"),


use rule _step as judge_histories with:
    input:
        rows=rules.compare_on_histories.output.rows,
    output:
        verdicts=verdicts("accuracy_history"),
        figure=figure("accuracy_history"),
        table=table("accuracy_history"),
        listed=["<results>/audit/history.csv"],
    params:
        call=step("studies.objection_2.steps.judge_histories", threshold=MATERIAL),


use rule _step as judge_ep with:
    input:
        rows=rules.compare_on_grid.output.rows,
    output:
        verdicts=verdicts("accuracy_ep"),
        table=table("accuracy_ep"),
    params:
        call=step("studies.objection_2.replacements.judge_ep", settings=ACCURACY),


use rule _step as time_ep with:
    input:
        cases=[path for path in GRID_CASES if path.endswith(f"-{BATCHES[0]}.npz")],
    output:
        verdicts=verdicts("accuracy_speed"),
        table=table("accuracy_speed"),
    params:
        call=step("studies.objection_2.replacements.time_ep", goal=ACCURACY.goal_speed),


SOLIDITY = {
    "schedules": ACCURACY.schedules,
    "densities": ACCURACY.solidity_games,
    # It has two unknowns a player, so its grid is kept smaller.
    "players": min(ACCURACY.players, 24),
    "replicates": min(ACCURACY.replicates, 6),
}


use rule _step as sample_halfpoint with:
    output:
        cases=shared("halfpoint", SAMPLER, SOLIDITY) + ".npz",
        traces=shared("halfpoint", SAMPLER, SOLIDITY) + ".nc",
        rows=shared("halfpoint", SAMPLER, SOLIDITY) + ".parquet",
    log:
        shared("halfpoint", SAMPLER, SOLIDITY) + ".log",
    resources:
        **needs(minutes=20, mem_mb=1000),
    params:
        call=step("studies.objection_2.sample_halfpoint.sample_halfpoint", **SOLIDITY, **SAMPLER),


use rule _step as judge_halfpoint with:
    input:
        rows=rules.sample_halfpoint.output.rows,
    output:
        verdicts=verdicts("accuracy_halfpoint"),
        table=table("accuracy_halfpoint"),
    params:
        call=step("studies.objection_2.replacements.judge_halfpoint", settings=ACCURACY),


use rule _step as judge_smoother with:
    input:
        cases=HISTORY_CASES,
    output:
        verdicts=verdicts("accuracy_smoother"),
        table=table("accuracy_smoother"),
    params:
        call=step("studies.objection_2.replacements.judge_smoother", settings=ACCURACY),


use rule _step as check_reference with:
    input:
        matches=f"{GRID_FOLDER}/{WITH_MATCHES}-{SETS[0]}-{BATCHES[0]}.npz",
        cases=[
            *GRID_CASES,
            *HISTORY_CASES,
            rules.sample_halfpoint.output.cases,
            rules.sample_densest.output.cases,
        ],
    output:
        verdicts=verdicts("accuracy_reference"),
        quadrature=table("accuracy_quadrature"),
        diagnostics=table("accuracy_diagnostics"),
    params:
        call=step("studies.objection_2.steps.check_reference", threshold=ACCURACY.max_error),


rule objection_2:
    """The paper rates a whole period in one Newton step. Measures how far that lands from the
    posterior by MCMC, on simulated schedules and in the experiment's densest period."""
    input:
        section(
            "objection_2",
            rules.judge_grid.output,
            rules.judge_densest.output,
            rules.judge_histories.output,
            rules.judge_ep.output,
            rules.time_ep.output,
            rules.judge_halfpoint.output,
            rules.judge_smoother.output,
            rules.check_reference.output,
            rules.list_accuracy.output,
        ),
