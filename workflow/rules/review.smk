# The experiments side by side. One whose archive is missing is named, and the rest go on.

from halfpoint.pipeline.calls import describe_call
from halfpoint.pipeline.shipped import wording

for each in PLANNED:
    if unknown := ", ".join(target for target in each.targets if target not in TARGETS):
        stop(f"{each.name} has no target {unknown}. There are: {', '.join(TARGETS)}.")
    EXPERIMENTS[each.name].PLANNED_TARGETS += each.targets


def left_out():
    """Why each experiment that the review lacks is lacking."""
    return {
        name: "its archive was not at hand" if each.MISSING else "it has not been run"
        for name, each in EXPERIMENTS.items()
        if each.MISSING or not each.contents()[0]
    }


def reports(wildcards):
    if not (present := [name for name in EXPERIMENTS if name not in left_out()]):
        stop("There is nothing to review: no experiment has both its archive and a target.")
    return [EXPERIMENTS[name].rules.write_report.output.contents for name in present]


rule write_review:
    input:
        contents=reports,
        wording=wording(),
    output:
        pdf="results/review/review.pdf",
        page="results/review/review.html",
        names="results/review/experiments.json",
    log:
        "results/review/logs/write_review.log",
    localrule: True
    params:
        call=lambda wildcards: describe_call(
            "review.paper.write_review",
            {"missing": left_out(), "tables_only": [e.name for e in PLANNED if e.tables_only]},
            note="",
        ),
    script:
        str(SHIPPED / "workflow/scripts/step.py")


rule review:
    input:
        rules.write_review.output,
