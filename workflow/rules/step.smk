# Every rule that does work is `use rule _step as NAME with:`. finish.smk adds its log.


rule _step:
    conda:
        ROOT / "environment.yml"
    resources:
        **needs(minutes=2),
    script:
        str(ROOT / "workflow/scripts/step.py")
