# Other people's packages on the same windows.

from halfpoint.peers.registry import PEERS


wildcard_constraints:
    peer="|".join(PEERS),


rule tune_peer:
    input:
        study=BEFORE_TEST,
    output:
        trials="<results>/peers/{peer}_trials.csv",
    log:
        "<results>/logs/tune_peer/{peer}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=120, mem_mb=3000),
    params:
        call=step("peers.try_settings"),
    script:
        STEP


rule forecast_with_peer:
    input:
        study=test_games,
        trials=rules.tune_peer.output.trials,
    output:
        forecasts="<results>/peers/{peer}_forecasts.parquet",
    log:
        "<results>/logs/forecast_with_peer/{peer}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=60, mem_mb=3000),
    params:
        call=step("peers.forecast_test"),
    script:
        STEP


rule forecast_with_smoothing:
    input:
        study=test_games,
        tuned=tuned("halfpoint"),
    output:
        forecasts="<results>/peers/halfpoint-smoothed_forecasts.parquet",
    log:
        "<results>/logs/forecast_with_smoothing.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=20),
    params:
        call=step("ablation.forecast_smoothed", only=candidate("halfpoint")),
    script:
        STEP


rule compare_peers:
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
    log:
        "<results>/logs/compare_peers.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("contest.compare"),
    script:
        STEP


rule peers:
    input:
        rules.compare_peers.output,
