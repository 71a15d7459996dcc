# The paper's figures and tables. Only the final ratings of Figures 3 and 4 use test games.


rule draw_figure1:
    input:
        study=BEFORE_TEST,
    output:
        figure=figure("figure1"),
        values=["<results>/figures/figure1.csv"],
    log:
        "<results>/logs/draw_figure1.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=5, mem_mb=1000),
    params:
        call=step("draws.figure1"),
    script:
        STEP


rule draw_figure2:
    output:
        figure=figure("figure2"),
        values=["<results>/figures/figure2.csv"],
    log:
        "<results>/logs/draw_figure2.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("paper.figure2"),
    script:
        STEP


rule draw_figure3:
    input:
        study=WITH_TEST,
        official=rules.list_official_ratings.output.official,
        tuned=tuned("glickman"),
    output:
        figure=figure("figure3"),
        values=["<results>/figures/figure3.csv"],
    log:
        "<results>/logs/draw_figure3.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("paper.figure3"),
    script:
        STEP


rule draw_figure4:
    input:
        study=WITH_TEST,
        official=rules.list_official_ratings.output.official,
    output:
        figure=figure("figure4"),
        values=["<results>/figures/figure4.csv"],
    log:
        "<results>/logs/draw_figure4.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("paper.figure4"),
    script:
        STEP


rule draw_figure5:
    input:
        study=BEFORE_TEST,
    output:
        figure=figure("figure5"),
    log:
        "<results>/logs/draw_figure5.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("paper.figure5"),
    script:
        STEP


rule write_table1:
    input:
        tuned=tuned("glickman"),
    output:
        table=table("table1"),
    log:
        "<results>/logs/write_table1.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("paper.table1"),
    script:
        STEP


rule write_table2:
    output:
        table=table("table2"),
    log:
        "<results>/logs/write_table2.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("paper.table2"),
    script:
        STEP


rule write_table3:
    input:
        study=BEFORE_TEST,
    output:
        table=table("table3"),
    log:
        "<results>/logs/write_table3.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("paper.table3"),
    script:
        STEP


rule compare_with_paper:
    input:
        study=BEFORE_TEST,
        tuned=tuned("glickman"),
        curve="<results>/figures/figure1.csv",
    output:
        table=table("published"),
    log:
        "<results>/logs/compare_with_paper.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("paper.against_published"),
    script:
        STEP


rule paper:
    input:
        rules.describe_games.output,
        section(
            "paper",
            rules.compare_with_paper.output if EXPERIMENT.compare_with_paper else [],
            rules.draw_figure1.output,
            rules.write_table1.output,
            rules.draw_figure2.output,
            rules.draw_figure3.output,
            rules.write_table2.output,
            rules.draw_figure4.output,
            rules.draw_figure5.output,
            rules.write_table3.output,
        ),
