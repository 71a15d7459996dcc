# What each part of the halfpoint model earns. It sees no test game.


rule ablate_model:
    input:
        study=BEFORE_TEST,
    output:
        table=table("ablation"),
    log:
        "<results>/logs/ablate_model.log",
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        **needs(minutes=60),
    params:
        call=step("ablation.tabulate"),
    script:
        STEP


rule ablation:
    input:
        rules.ablate_model.output,
