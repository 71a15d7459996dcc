# Objection 1: the deployed update scores a draw as ½, which the stated model does not.

TUNABLE["glickman-stated"] = ("glickman", {"override": False})


use rule _step as check_objective with:
    input:
        dataset=BEFORE_TEST,
        tuned=tuned("glickman"),
    output:
        objective=table("override_objective"),
        period=table("override_period"),
        verdicts=verdicts("override_objective"),
    params:
        call=step("studies.objection_1.steps.check_objective", thresholds=EXPERIMENT.thresholds),


use rule _step as compare_coherent_models with:
    output:
        table=table("override_matches"),
    params:
        call=step("studies.objection_1.steps.compare_coherent_models"),


use rule _step as compare_draw_scores with:
    input:
        dataset=test_games,
        half=tuned("glickman"),
        stated=tuned("glickman-stated"),
    output:
        figure=figure("draw_scores"),
        table=table("draw_scores"),
        gains=table("draw_gains"),
        verdicts=verdicts("draw_scores"),
    params:
        call=step("studies.objection_1.steps.compare_draw_scores", thresholds=EXPERIMENT.thresholds),


rule objection_1:
    """The ICCF's update scores a draw as ½, and the paper's model does not. Finds what that update
    optimises, and what it does to forecasts."""
    input:
        section(
            "objection_1",
            rules.check_objective.output,
            rules.compare_coherent_models.output,
            rules.compare_draw_scores.output,
            needs_test=True,
        ),
