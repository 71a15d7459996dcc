# Objection 3: the parameters were chosen on the window that Figure 5 offers as validation.


rule tune_under_limits:
    input:
        study=BEFORE_TEST,
        tuned=tuned("glickman"),
    output:
        fits="<results>/audit/limited_fits.parquet",
    log:
        "<results>/logs/tune_under_limits.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=10),
    params:
        call=step("limits.tune_under_limits", limits=EXPERIMENT.limits),
    script:
        STEP


rule tune_by_origin:
    input:
        study=BEFORE_TEST,
    output:
        losses="<results>/audit/scored_twice.parquet",
    log:
        "<results>/logs/tune_by_origin.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=10),
    params:
        call=step(
            "limits.score_twice", limits=EXPERIMENT.limits, origins=EXPERIMENT.optimism.origins
        ),
    script:
        STEP


rule open_test_window:
    input:
        study=test_games,
        fits=rules.tune_under_limits.output.fits,
    output:
        tuning=figure("figure5_tuning"),
        test=figure("figure5_test"),
        diagrams=figure("reliability"),
        table=table("figure5_twice"),
        verdicts=verdicts("sealed_test"),
    log:
        "<results>/logs/open_test_window.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("validation.open_test", thresholds=EXPERIMENT.thresholds),
    script:
        STEP


rule measure_optimism:
    input:
        losses=rules.tune_by_origin.output.losses,
    output:
        figure=figure("optimism"),
        table=table("optimism"),
        verdicts=verdicts("optimism"),
    log:
        "<results>/logs/measure_optimism.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("validation.measure_optimism", thresholds=EXPERIMENT.thresholds),
    script:
        STEP


rule price_limits:
    input:
        study=test_games,
        fits=rules.tune_under_limits.output.fits,
    output:
        figure=figure("limits"),
        table=table("limits"),
        verdicts=verdicts("limits"),
    log:
        "<results>/logs/price_limits.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("validation.price_limits", thresholds=EXPERIMENT.thresholds),
    script:
        STEP


rule objection_3:
    input:
        section(
            "objection_3",
            rules.measure_optimism.output,
            rules.open_test_window.output,
            rules.price_limits.output,
            needs_test=True,
        ),
