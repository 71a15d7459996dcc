# Objection 3: the parameters were chosen on the window that Figure 5 offers as validation.


use rule _step as tune_under_limits with:
    input:
        dataset=BEFORE_TEST,
        tuned=tuned("glickman"),
    output:
        fits="<results>/audit/limited_fits.parquet",
    resources:
        **needs(minutes=10),
    params:
        call=step("studies.objection_3.tuning.tune_under_limits", limits=EXPERIMENT.limits),


use rule _step as tune_by_origin with:
    input:
        dataset=BEFORE_TEST,
    output:
        rows="<results>/audit/optimism.parquet",
    resources:
        **needs(minutes=10),
    params:
        call=step(
            "studies.objection_3.tuning.tune_by_origin",
            limits=EXPERIMENT.limits,
            origins=EXPERIMENT.optimism.origins,
        ),


use rule _step as open_test_window with:
    input:
        dataset=test_games,
        fits=rules.tune_under_limits.output.fits,
    output:
        tuning=figure("figure5_tuning"),
        test=figure("figure5_test"),
        diagrams=figure("reliability"),
        table=table("figure5_twice"),
        verdicts=verdicts("sealed_test"),
    params:
        call=step("studies.objection_3.steps.open_test_window", thresholds=EXPERIMENT.thresholds),


use rule _step as measure_optimism with:
    input:
        rows=[rules.tune_by_origin.output.rows],
    output:
        figure=figure("optimism"),
        table=table("optimism"),
        verdicts=verdicts("optimism"),
    params:
        call=step("studies.objection_3.steps.measure_optimism", thresholds=EXPERIMENT.thresholds),


use rule _step as price_limits with:
    input:
        dataset=test_games,
        fits=rules.tune_under_limits.output.fits,
    output:
        figure=figure("limits"),
        table=table("limits"),
        verdicts=verdicts("limits"),
    params:
        call=step("studies.objection_3.steps.price_limits", thresholds=EXPERIMENT.thresholds),


# The same questions of our own systems. Retuning them is slow, so only `all` asks.
OWN_SYSTEMS = known(EXPERIMENT.optimism.systems, SYSTEMS, "optimism.systems")


use rule _step as tune_on_window_before with:
    input:
        dataset=BEFORE_TEST,
        tuned=tuned("{system}"),
    output:
        rows="<results>/audit/optimism/{system}.parquet",
    resources:
        **needs(minutes=30),
    params:
        call=lambda wildcards: step(
            "studies.objection_3.own_tuning.tune_on_window_before",
            only=candidate(wildcards.system),
        ),


use rule measure_optimism as measure_own_optimism with:
    input:
        rows=expand(rules.tune_on_window_before.output.rows, system=OWN_SYSTEMS),
    output:
        figure=figure("optimism_own"),
        table=table("optimism_own"),
        verdicts=verdicts("optimism_own"),


use rule _step as check_own_calibration with:
    input:
        forecasts=expand(rules.forecast_test_window.output.forecasts, system=OWN_SYSTEMS),
    output:
        table=table("figure5_own"),
        verdicts=verdicts("sealed_test_own"),
    params:
        call=step(
            "studies.objection_3.steps.check_own_calibration", thresholds=EXPERIMENT.thresholds
        ),


rule objection_3:
    """The paper validates its parameters on the games that chose them. Redraws its Figure 5 on
    unseen games, and measures the optimism of tuning and the cost of each of the config's
    `limits`."""
    input:
        section(
            "objection_3",
            rules.measure_optimism.output,
            rules.open_test_window.output,
            rules.price_limits.output,
            needs_test=True,
        ),


rule objection_3_own:
    """`objection_3`, and the same questions of this project's own systems, by default `glickman-ep`
    and `halfpoint`."""
    input:
        rules.objection_3.input,
        section(
            "objection_3",
            rules.measure_own_optimism.output,
            rules.check_own_calibration.output,
            needs_test=True,
        ),
