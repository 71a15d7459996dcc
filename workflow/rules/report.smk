# The page that a referee reads.

from halfpoint.pipeline.shipped import wording
from halfpoint.review.provenance import commit, shipped_name


include: "contents.smk"


use rule _step as write_report with:
    input:
        shown=lambda wildcards: list(flatten(list(contents()[0].values()))),
        data=lambda wildcards: about_games(rules.describe_games.output),
        sources=lambda wildcards: about_games(
            raw(*ARCHIVE.files), raw(ARCHIVE.start_ratings), raw(ARCHIVE.official_ratings)
        ),
        wording=wording(),
    output:
        page=report("<results>/report.html", category="Report", labels={"name": "report"}),
        config="<results>/config.yaml",
        contents="<results>/contents.json",
    localrule: True  # a job on a cluster would not know what was asked for
    params:
        call=lambda wildcards: step(
            "review.report.write_report",
            chapters=contents()[0],
            unfinished=contents()[1],
            targets={target: targets_of(target) for target in SECTIONS},
            experiment=EXPERIMENT,
            shipped=shipped_name(EXPERIMENT),
            commit=commit(),
        ),


rule report:
    """Writes `report.html` from whatever is finished and up to date, and runs no study."""
    input:
        rules.write_report.output,
