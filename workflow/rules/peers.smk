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
        forecasts="<results>/peers/{peer}_forecasts.parquet",
    resources:
        **needs(minutes=60, mem_mb=3000),
    params:
        call=step("studies.peers.forecasts.forecast_with_peer"),


use rule _step as forecast_with_smoothing with:
    input:
        dataset=test_games,
        tuned=tuned("halfpoint"),
    output:
        forecasts="<results>/peers/halfpoint-smoothed_forecasts.parquet",
    resources:
        **needs(minutes=20),
    params:
        call=step("studies.peers.smoothed.forecast_with_smoothing", only=candidate("halfpoint")),


use rule _step as compare_peers with:
    input:
        systems=expand(
            rules.forecast_test_window.output.forecasts,
            system=dict.fromkeys([*COMPARED, "halfpoint"]),
        ),
        peers=expand(rules.forecast_with_peer.output.forecasts, peer=PEERS),
        smoothed=rules.forecast_with_smoothing.output.forecasts,
        trials=expand(rules.tune_peer.output.trials, peer=PEERS),
    output:
        table=table("peers"),
    params:
        call=step("studies.peers.steps.compare_peers"),


rule peers:
    input:
        rules.compare_peers.output,
