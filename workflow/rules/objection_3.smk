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
        losses="<results>/audit/scored_twice.parquet",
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
        losses=rules.tune_by_origin.output.losses,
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


rule objection_3:
    input:
        section(
            "objection_3",
            rules.measure_optimism.output,
            rules.open_test_window.output,
            rules.price_limits.output,
            needs_test=True,
        ),
