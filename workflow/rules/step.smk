# Every rule that does work is `use rule _step as NAME with:`. finish.smk adds its log.

from halfpoint.pipeline.conda import write_environment


rule _step:
    conda:
        write_environment(Path(".snakemake/halfpoint.yaml"))
    resources:
        **needs(minutes=5),
    script:
        str(ROOT / "workflow/scripts/step.py")
