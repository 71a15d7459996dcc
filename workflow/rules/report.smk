# The page that a referee reads.

from halfpoint.review.provenance import commit, shipped_name


use rule _step as write_report with:
    input:
        shown=[path for files in SECTIONS.values() for path in files],
        data=rules.describe_games.output,
        sources=raw(*ARCHIVE.files),
        start=raw(ARCHIVE.start_ratings),
        official=raw(ARCHIVE.official_ratings),
        words=[PACKAGE / f"studies/{target}/words.html" for target in SECTIONS],
        template=PACKAGE / "review/page.html.jinja",
    output:
        page=report("<results>/report.html", category="Report", labels={"name": "report"}),
        config="<results>/config.yaml",
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        call=lambda wildcards: step(
            "review.report.write_report",
            counts=[len(files) for files in SECTIONS.values()],
            experiment=EXPERIMENT,
            shipped=shipped_name(EXPERIMENT),
            commit=commit(),
        ),
