# What each rule would otherwise say for itself.

from halfpoint.pipeline.fingerprints import fingerprints

PINNED = {str(Path(ARCHIVE.files[0])): ARCHIVE.sha256} if ARCHIVE.sha256 else {}

for each in (each for each in workflow.rules if each.script):
    if not each.log:
        parts = [each.name, *(f"{{{name}}}" for name in sorted(each.wildcard_names))]
        each.log_modifier = workflow.modifier.path_modifier
        each.set_log(f"<results>/logs/{'/'.join(parts)}.log")
    files = [file for file in each.input if isinstance(file, str)]
    outside = [file for file in files if not file.startswith("results/")]
    each.set_params(fingerprints=fingerprints(outside, PINNED))
