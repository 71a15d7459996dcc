# Objection 2: one Newton step was checked only on single games.

ACCURACY = EXPERIMENT.accuracy
SAMPLER = {"draws": ACCURACY.draws, "max_error": ACCURACY.max_error, "seed": EXPERIMENT.seed}
GRID = {"densities": ACCURACY.games_per_player, "players": ACCURACY.players}
HISTORY = {"periods": ACCURACY.history_periods, "games": ACCURACY.history_games}
MATERIAL = EXPERIMENT.thresholds.rating_points
# Six replicates make a job, so more replicates add jobs and redo none.
BATCHES = [f"{k + 1}-{min(k + 6, ACCURACY.replicates)}" for k in range(0, ACCURACY.replicates, 6)]

AUDITED = known(ACCURACY.systems or SYSTEMS, SYSTEMS, "accuracy.systems")
AUDITED = list(dict.fromkeys([*AUDITED, "glickman-ep"]))
GRID_FOLDER, HISTORY_FOLDER = shared("grid", SAMPLER, GRID), shared("history", SAMPLER, HISTORY)
GRID_CASES = expand(
    f"{GRID_FOLDER}/{{schedule}}-{{parameters}}-{{batch}}.nc",
    schedule=ACCURACY.schedules,
    parameters=ACCURACY.parameters,
    batch=BATCHES,
)
HISTORY_CASES = expand(
    f"{HISTORY_FOLDER}/{{parameters}}-{{batch}}.nc", parameters=ACCURACY.parameters, batch=BATCHES
)


rule sample_grid:
    output:
        cases=f"{GRID_FOLDER}/{{schedule}}-{{parameters}}-{{first}}-{{last}}.nc",
    log:
        f"{GRID_FOLDER}/{{schedule}}-{{parameters}}-{{first}}-{{last}}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=10, mem_mb=1000),
    params:
        call=step("references.sample_grid", **GRID, **SAMPLER),
    script:
        STEP


rule sample_histories:
    output:
        cases=f"{HISTORY_FOLDER}/{{parameters}}-{{first}}-{{last}}.nc",
    log:
        f"{HISTORY_FOLDER}/{{parameters}}-{{first}}-{{last}}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=10, mem_mb=1000),
    params:
        call=step("references.sample_histories", **HISTORY, **SAMPLER),
    script:
        STEP


rule sample_densest:
    input:
        study=BEFORE_TEST,
    output:
        cases="<results>/audit/densest.nc",
    log:
        "<results>/logs/sample_densest.log",
    priority: 1  # the longest job on one core, so the others should run beside it
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=20, mem_mb=1500, growth=140),
    params:
        call=step("densest.sample_densest", **SAMPLER),
    script:
        STEP


rule compare_on_grid:
    input:
        cases=GRID_CASES,
    output:
        rows=shared("compared", GRID_CASES, AUDITED) + ".parquet",
    log:
        shared("compared", GRID_CASES, AUDITED) + ".log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=5, mem_mb=1500),
    params:
        call=step("contrast.compare_methods", systems=AUDITED),
    script:
        STEP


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


rule judge_grid:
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
    log:
        "<results>/logs/judge_grid.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=5, mem_mb=1500),
    params:
        call=step("accuracy.judge_grid", threshold=MATERIAL),
    script:
        STEP


rule judge_densest:
    input:
        rows=rules.compare_on_densest.output.rows,
    output:
        verdicts=verdicts("accuracy_densest"),
        figure=figure("accuracy_densest"),
        table=table("accuracy_densest"),
    log:
        "<results>/logs/judge_densest.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("accuracy.judge_densest", threshold=MATERIAL),
    script:
        STEP


rule list_accuracy:
    input:
        rows=[rules.compare_on_grid.output.rows, rules.compare_on_densest.output.rows],
    output:
        listed=["<results>/audit/accuracy.csv"],
    log:
        "<results>/logs/list_accuracy.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=5, mem_mb=1500),
    params:
        call=step("accuracy.list_accuracy"),
    script:
        STEP


rule judge_histories:
    input:
        rows=rules.compare_on_histories.output.rows,
    output:
        verdicts=verdicts("accuracy_history"),
        figure=figure("accuracy_history"),
        table=table("accuracy_history"),
        listed=["<results>/audit/history.csv"],
    log:
        "<results>/logs/judge_histories.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("accuracy.judge_histories", threshold=MATERIAL),
    script:
        STEP


rule judge_ep:
    input:
        rows=rules.compare_on_grid.output.rows,
    output:
        verdicts=verdicts("accuracy_ep"),
        table=table("accuracy_ep"),
    log:
        "<results>/logs/judge_ep.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("replacements.judge_ep", settings=ACCURACY),
    script:
        STEP


rule time_ep:
    input:
        cases=[path for path in GRID_CASES if path.endswith(f"-{BATCHES[0]}.nc")],
    output:
        verdicts=verdicts("accuracy_speed"),
        table=table("accuracy_speed"),
    log:
        "<results>/logs/time_ep.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("replacements.time_ep", goal=ACCURACY.goal_speed),
    script:
        STEP


SOLIDITY = {
    "schedules": ACCURACY.schedules,
    "densities": ACCURACY.solidity_games,
    # It has two unknowns a player, so its grid is kept smaller.
    "players": min(ACCURACY.players, 24),
    "replicates": min(ACCURACY.replicates, 6),
}


rule sample_halfpoint:
    output:
        cases=shared("halfpoint", SAMPLER, SOLIDITY) + ".nc",
        rows=shared("halfpoint", SAMPLER, SOLIDITY) + ".parquet",
    log:
        shared("halfpoint", SAMPLER, SOLIDITY) + ".log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=20, mem_mb=1000),
    params:
        call=step("solidity.sample_halfpoint", **SOLIDITY, **SAMPLER),
    script:
        STEP


rule judge_halfpoint:
    input:
        rows=rules.sample_halfpoint.output.rows,
    output:
        verdicts=verdicts("accuracy_halfpoint"),
        table=table("accuracy_halfpoint"),
    log:
        "<results>/logs/judge_halfpoint.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("replacements.judge_halfpoint", settings=ACCURACY),
    script:
        STEP


rule judge_smoother:
    input:
        cases=HISTORY_CASES,
    output:
        verdicts=verdicts("accuracy_smoother"),
        table=table("accuracy_smoother"),
    log:
        "<results>/logs/judge_smoother.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=5),
    params:
        call=step("replacements.judge_smoother", settings=ACCURACY),
    script:
        STEP


rule check_reference:
    input:
        matches=f"{GRID_FOLDER}/match-{ACCURACY.parameters[0]}-{BATCHES[0]}.nc",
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
    log:
        "<results>/logs/check_reference.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=5),
    params:
        call=step("accuracy.check_reference", threshold=ACCURACY.max_error),
    script:
        STEP


rule objection_2:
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
