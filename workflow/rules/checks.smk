# The review's minor comments, and the checks that it suggests.


rule check_equations:
    input:
        table3="<results>/tables/table3.csv",
    output:
        figure=figure("derivatives"),
        table=table("equations"),
        verdicts=verdicts("minor_comments"),
    log:
        "<results>/logs/check_equations.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step(
            "equations.check", threshold=EXPERIMENT.thresholds.derivative, seed=EXPERIMENT.seed
        ),
    script:
        STEP


rule vary_priors:
    input:
        study=BEFORE_TEST,
    output:
        figure=figure("sensitivity"),
        table=table("sensitivity"),
        verdicts=verdicts("sensitivity"),
    log:
        "<results>/logs/vary_priors.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step(
            "sensitivity.vary", values=EXPERIMENT.sensitivity, thresholds=EXPERIMENT.thresholds
        ),
    script:
        STEP


rule replicate_draw_rise:
    input:
        study=BEFORE_TEST,
    output:
        figure=figure("replication"),
        table=table("replication"),
        verdicts=verdicts("replication"),
    log:
        "<results>/logs/replicate_draw_rise.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=5, mem_mb=1000),
    params:
        call=step(
            "draws.replicate", threshold=EXPERIMENT.thresholds.draw_slope, seed=EXPERIMENT.seed
        ),
    script:
        STEP


rule minor_comments:
    input:
        section(
            "minor_comments",
            rules.check_equations.output,
        ),


rule sensitivity:
    input:
        section(
            "sensitivity",
            rules.vary_priors.output,
        ),


rule replication:
    input:
        section(
            "replication",
            rules.replicate_draw_rise.output,
        ),
