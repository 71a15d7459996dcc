"""From raw game archives to the paper's figures, and to a verdict on each objection to it."""

from snakemake.utils import min_version

min_version("9.13")

# The default experiment is read only when no other is given, so none of its keys leak into one.
if not workflow.overwrite_configfiles:

    configfile: f"{workflow.basedir}/config/config.yaml"


include: "workflow/rules/common.smk"


pathvars:
    results=f"results/{EXPERIMENT.name}",


include: "workflow/rules/archive.smk"
include: "workflow/rules/games.smk"
# The report shows its sections in this order.
include: "workflow/rules/paper.smk"
include: "workflow/rules/standings.smk"
