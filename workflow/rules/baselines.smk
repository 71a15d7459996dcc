# Every registered system on the sealed test window.

# The verdicts rest on these five, so a config can't leave them out.
NEEDED = ["frequency", "glickman", "glickman-full", "glickman-flat", "halfpoint"]
ASKED = known(EXPERIMENT.baselines.systems or SYSTEMS, SYSTEMS, "baselines.systems")
COMPARED = [name for name in SYSTEMS if name in NEEDED + ASKED]


use rule _step as compare_systems with:
    input:
        dataset=test_games,
        tuned=expand(tuned("{system}"), system=COMPARED),
        outlooks=expand(rules.forecast_test_window.output.outlook, system=COMPARED),
    output:
        figure=figure("baselines"),
        headline=table("baselines_headline"),
        leads=table("baselines_leads"),
        scores=table("baselines"),
        paired=table("baselines_paired"),
        parameters=table("baselines_parameters"),
        verdicts=verdicts("baselines"),
    params:
        call=step(
            "studies.baselines.steps.compare_systems",
            top_share=EXPERIMENT.baselines.top_share,
            threshold=EXPERIMENT.thresholds.log_loss,
        ),


rule baselines:
    """Compares the forecasts of every rating system, of the published ratings and of any betting
    odds. Each system is scored as its users run it, and again under the forecaster."""
    input:
        section("baselines", rules.compare_systems.output, needs_test=True),
