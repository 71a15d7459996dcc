# Get a missing archive.

# These rules exist only while the games do not, so Snakemake never replaces a user's copy.
if TO_FETCH and ARCHIVE.repository:

    use rule _step as fetch_archive with:
        output:
            file=ARCHIVE.fetched,
        localrule: True
        params:
            call=step("pipeline.sources.fetch", repository=ARCHIVE.repository),

elif TO_FETCH:

    use rule _step as download_archive with:
        output:
            file=ARCHIVE.fetched,
        localrule: True
        params:
            call=step("pipeline.sources.download", url=ARCHIVE.url, sha256=ARCHIVE.sha256),


rule fetch:
    """Downloads the experiment's games, if they are missing and the config says where they are."""
    input:
        [ARCHIVE.fetched] if TO_FETCH else [],
