# Every rule that does work is `use rule _step as NAME with:`. finish.smk adds its log.

from halfpoint.pipeline.conda import write_environment

ENVIRONMENT = Path(".snakemake/halfpoint.yaml")


rule _step:
    conda:
        write_environment(ENVIRONMENT)
        if workflow.deployment_settings.deployment_method
        else "halfpoint"
    resources:
        **needs(minutes=2),
    script:
        str(ROOT / "workflow/scripts/step.py")
