# Every registered system on the sealed test window.

# The verdicts rest on these four, so a config can't leave them out.
NEEDED = ["frequency", "glickman", "glickman-full", "glickman-flat"]
ASKED = known(EXPERIMENT.baselines.systems or SYSTEMS, SYSTEMS, "baselines.systems")
COMPARED = [name for name in SYSTEMS if name in NEEDED + ASKED]


rule forecast_test_window:
    input:
        study=test_games,
        tuned=tuned("{system}"),
    output:
        forecasts="<results>/forecasts/{system}.parquet",
    log:
        "<results>/logs/forecast_test_window/{system}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=5),
    params:
        call=lambda wildcards: step("forecasts.forecast_test", only=candidate(wildcards.system)),
    script:
        STEP


rule compare_systems:
    input:
        study=test_games,
        tuned=expand(tuned("{system}"), system=COMPARED),
        forecasts=expand(rules.forecast_test_window.output.forecasts, system=COMPARED),
    output:
        figure=figure("baselines"),
        scores=table("baselines"),
        paired=table("baselines_paired"),
        parameters=table("baselines_parameters"),
        verdicts=verdicts("baselines"),
    log:
        "<results>/logs/compare_systems.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step(
            "baselines.compare",
            top_share=EXPERIMENT.baselines.top_share,
            threshold=EXPERIMENT.thresholds.log_loss,
        ),
    script:
        STEP


rule baselines:
    input:
        section(
            "baselines",
            rules.compare_systems.output,
            needs_test=True,
        ),
