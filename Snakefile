"""From raw game archives to the paper's figures, and to a verdict on each objection to it."""

from pathlib import Path

from snakemake.utils import min_version

min_version("9.13")

DEFAULT = "config/config.yaml"  # the working folder's own, or else the shipped one

# The default experiment is read only when no other is given, so none of its keys leak into one.
if not workflow.overwrite_configfiles:

    configfile: DEFAULT if Path(DEFAULT).exists() else f"{workflow.basedir}/{DEFAULT}"


include: "workflow/rules/common.smk"


pathvars:
    results=f"results/{EXPERIMENT.name}",


include: "workflow/rules/archive.smk"
include: "workflow/rules/games.smk"
# The report shows its sections in this order.
include: "workflow/rules/objection_2.smk"
include: "workflow/rules/standings.smk"
include: "workflow/rules/paper.smk"
include: "workflow/rules/report.smk"


rule all:
    input:
        rules.write_report.output,
    default_target: True
