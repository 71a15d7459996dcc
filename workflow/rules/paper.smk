# The paper's figures and tables. Only the final ratings of Figures 3 and 4 use test games.


use rule _step as draw_figure1 with:
    input:
        dataset=BEFORE_TEST,
    output:
        figure=figure("figure1"),
        values=["<results>/figures/figure1.csv"],
    resources:
        **needs(minutes=5, mem_mb=1000),
    params:
        call=step("studies.paper.figure1.draw_figure1"),


use rule _step as draw_figure2 with:
    output:
        figure=figure("figure2"),
        values=["<results>/figures/figure2.csv"],
    params:
        call=step("studies.paper.steps.draw_figure2"),


use rule _step as draw_figure3 with:
    input:
        dataset=WITH_TEST,
        official=rules.list_official_ratings.output.official,
        tuned=tuned("glickman"),
    output:
        figure=figure("figure3"),
        values=["<results>/figures/figure3.csv"],
    params:
        call=step("studies.paper.steps.draw_figure3"),


use rule _step as draw_figure4 with:
    input:
        dataset=WITH_TEST,
        official=rules.list_official_ratings.output.official,
    output:
        figure=figure("figure4"),
        values=["<results>/figures/figure4.csv"],
    params:
        call=step("studies.paper.steps.draw_figure4"),


use rule _step as draw_figure5 with:
    input:
        dataset=BEFORE_TEST,
    output:
        figure=figure("figure5"),
    params:
        call=step("studies.paper.steps.draw_figure5"),


use rule _step as draw_with_set with:
    input:
        dataset=WITH_TEST,
        official=rules.list_official_ratings.output.official,
    output:
        figure2=figure("figure2-{name}"),
        figure2_values=["<results>/figures/figure2-{name}.csv"],
        figure4=figure("figure4-{name}"),
        figure4_values=["<results>/figures/figure4-{name}.csv"],
        figure5=figure("figure5-{name}"),
    params:
        call=lambda wildcards: step(
            "studies.paper.own_sets.draw_with_set",
            values=EXPERIMENT.parameter_sets[wildcards.name],
        ),


use rule _step as write_table1 with:
    input:
        tuned=tuned("glickman"),
    output:
        table=table("table1"),
    params:
        call=step("studies.paper.steps.write_table1"),


use rule _step as write_table2 with:
    output:
        table=table("table2"),
    params:
        call=step("studies.paper.steps.write_table2"),


use rule _step as write_table3 with:
    input:
        dataset=BEFORE_TEST,
    output:
        table=table("table3"),
    params:
        call=step("studies.paper.steps.write_table3"),


use rule _step as compare_with_paper with:
    input:
        dataset=BEFORE_TEST,
        tuned=tuned("glickman"),
        curve="<results>/figures/figure1.csv",
    output:
        table=table("published"),
    params:
        call=step("studies.paper.steps.compare_with_paper"),


rule paper:
    """The paper's Figures 1 to 5 and Tables 1 to 3, made from the experiment's games."""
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
            [expand(rules.draw_with_set.output, name=name) for name in EXPERIMENT.parameter_sets],
        ),
