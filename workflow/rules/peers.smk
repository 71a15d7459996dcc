# Other people's packages on the same windows.

from halfpoint.studies.peers.registry import PEERS


wildcard_constraints:
    peer="|".join(PEERS),


use rule _step as tune_peer with:
    input:
        dataset=BEFORE_TEST,
    output:
        trials="<results>/peers/{peer}_trials.csv",
    resources:
        **needs(minutes=120, mem_mb=3000),
    params:
        call=step("studies.peers.forecasts.tune_peer"),


use rule _step as forecast_with_peer with:
    input:
        dataset=test_games,
        trials=rules.tune_peer.output.trials,
    output:
        outlook="<results>/peers/{peer}_outlook.parquet",
    resources:
        **needs(minutes=60, mem_mb=3000),
    params:
        call=step("studies.peers.forecasts.forecast_with_peer"),


use rule _step as rehearse_peer with:
    input:
        dataset=test_games,
        trials=rules.tune_peer.output.trials,
    output:
        outlook="<results>/peers/{peer}_rehearsal.parquet",
    resources:
        **needs(minutes=60, mem_mb=3000),
    params:
        call=step("studies.peers.forecasts.rehearse_peer"),


use rule _step as compare_peers with:
    input:
        dataset=test_games,
        outlooks=expand(rules.forecast_test_window.output.outlook, system=COMPARED),
        rehearsals=expand(rules.rehearse_peer.output.outlook, peer=PEERS),
        peers=expand(rules.forecast_with_peer.output.outlook, peer=PEERS),
        trials=expand(rules.tune_peer.output.trials, peer=PEERS),
    output:
        headline=table("peers_headline"),
        leads=table("peers"),
        verdicts=verdicts("peers"),
    params:
        call=step("studies.peers.steps.compare_peers", threshold=EXPERIMENT.thresholds.log_loss),


rule peers:
    """Compares forecasts with those of the packages kickscore, TrueSkillThroughTime and whr. It is
    slow, and needs them installed: `scripts/uv sync --group peers`."""
    input:
        section("peers", rules.compare_peers.output, needs_test=True, in_all=False),
