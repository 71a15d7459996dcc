# Objection 1: the deployed update scores a draw as ½, which the stated model does not.

TUNABLE["glickman-stated"] = ("glickman", {"override": False})


rule check_objective:
    input:
        study=BEFORE_TEST,
        tuned=tuned("glickman"),
    output:
        objective=table("override_objective"),
        period=table("override_period"),
        verdicts=verdicts("override_objective"),
    log:
        "<results>/logs/check_objective.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=3),
    params:
        call=step("override.check_objective", thresholds=EXPERIMENT.thresholds),
    script:
        STEP


rule compare_coherent_models:
    output:
        table=table("override_matches"),
    log:
        "<results>/logs/compare_coherent_models.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("override.compare_matches"),
    script:
        STEP


rule compare_draw_scores:
    input:
        study=test_games,
        half=tuned("glickman"),
        stated=tuned("glickman-stated"),
    output:
        figure=figure("draw_scores"),
        table=table("draw_scores"),
        gains=table("draw_gains"),
        verdicts=verdicts("draw_scores"),
    log:
        "<results>/logs/compare_draw_scores.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("override.compare_scores", thresholds=EXPERIMENT.thresholds),
    script:
        STEP


rule objection_1:
    input:
        section(
            "objection_1",
            rules.check_objective.output,
            rules.compare_coherent_models.output,
            rules.compare_draw_scores.output,
            needs_test=True,
        ),
