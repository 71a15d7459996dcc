# The page that a referee reads.

from halfpoint.config.provenance import commit, shipped_name


rule write_report:
    input:
        shown=[path for files in SECTIONS.values() for path in files],
        data=rules.describe_games.output,
        sources=raw(*ARCHIVE.files),
        start=raw(ARCHIVE.start_ratings),
        official=raw(ARCHIVE.official_ratings),
        prose=[ROOT / f"workflow/report/{target}.html" for target in SECTIONS],
        template=ROOT / "workflow/report/page.html.jinja",
    output:
        page=report("<results>/report.html", category="Report", labels={"name": "report"}),
        config="<results>/config.yaml",
    log:
        "<results>/logs/write_report.log",
    conda:
        ENVIRONMENT
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        call=lambda wildcards: step(
            "report.write_report",
            sections={target: len(files) for target, files in SECTIONS.items()},
            experiment=EXPERIMENT,
            shipped=shipped_name(EXPERIMENT),
            commit=commit(),
        ),
    script:
        STEP
