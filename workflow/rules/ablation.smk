# What each part of the halfpoint model earns. It sees no test game.


use rule _step as ablate_model with:
    input:
        dataset=BEFORE_TEST,
    output:
        table=table("ablation"),
    threads: 4
    resources:
        **needs(minutes=60),
    params:
        call=step("studies.ablation.steps.ablate_model"),


rule ablation:
    """Takes each part out of the `halfpoint` system in turn, to show what it adds. It is slow."""
    input:
        section("ablation", rules.ablate_model.output, in_all=False),
