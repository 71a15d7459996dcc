# The update's error and the forecasts, with periods from a week to a year.

LENGTHS = EXPERIMENT.period_length.lengths


use rule _step as measure_errors_by_length with:
    input:
        dataset=BEFORE_TEST,
    output:
        errors="<results>/audit/period_length/errors.parquet",
    resources:
        **needs(minutes=10, mem_mb=1000),
    params:
        call=step("studies.period_length.errors.measure_errors", lengths=LENGTHS),


use rule _step as compare_lengths with:
    input:
        dataset=test_games,
        tuned=tuned("{system}"),
    output:
        gains="<results>/audit/period_length/gains/{system}.parquet",
    params:
        call=lambda wildcards: step(
            "studies.period_length.forecasts.compare_lengths",
            only=candidate(wildcards.system),
            lengths=LENGTHS,
        ),


use rule _step as judge_errors_by_length with:
    input:
        errors=rules.measure_errors_by_length.output.errors,
    output:
        figure=figure("period_length_errors"),
        table=table("period_length_errors"),
        verdicts=verdicts("period_length_errors"),
    params:
        call=step(
            "studies.period_length.steps.judge_errors",
            threshold=EXPERIMENT.thresholds.rating_points,
        ),


use rule _step as judge_forecasts_by_length with:
    input:
        gains=expand(
            rules.compare_lengths.output.gains,
            system=known(EXPERIMENT.period_length.systems, SYSTEMS, "period_length.systems"),
        ),
    output:
        figure=figure("period_length_forecasts"),
        table=table("period_length_forecasts"),
        verdicts=verdicts("period_length_forecasts"),
    params:
        call=step(
            "studies.period_length.steps.judge_forecasts", threshold=EXPERIMENT.thresholds.log_loss
        ),


rule period_length:
    """Measures the update's error and the quality of forecasts, with rating periods from a week to
    a year."""
    input:
        section(
            "period_length",
            rules.judge_errors_by_length.output,
            rules.judge_forecasts_by_length.output if EXPERIMENT.periods.test_from else [],
        ),
