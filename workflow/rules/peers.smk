"""Other people's packages on the same windows. They are optional, slow, and no part of `all`."""

PEERS = ["kickscore", "trueskillthroughtime", "whr"]


wildcard_constraints:
    peer="|".join(PEERS),


rule tune_peer:
    input:
        study=BEFORE_TEST,
    output:
        trials="<results>/peers/{peer}_trials.csv",
    log:
        "<results>/logs/tune_peer/{peer}.log",
    params:
        call=step("peers.try_settings"),
    resources:
        **needs(minutes=120, mem_mb=3000),
    conda:
        ENVIRONMENT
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
    params:
        call=step("peers.forecast_test"),
    resources:
        **needs(minutes=60, mem_mb=3000),
    conda:
        ENVIRONMENT
    script:
        STEP
