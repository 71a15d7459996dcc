# From a raw archive to the two files that every other rule reads, and to tuned systems.


rule simulate_league:
    output:
        games="<results>/data/simulated_games.csv",
        start="<results>/data/simulated_first_list.csv",
        official="<results>/data/simulated_last_list.csv",
    log:
        "<results>/logs/simulate_league.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2, mem_mb=500 + getattr(EXPERIMENT.simulation, "games", 0) // 3000),
    params:
        call=step("sources.simulate", plan=EXPERIMENT.simulation, seed=EXPERIMENT.seed),
    script:
        STEP


# The rule exists only while the file does not, so Snakemake never replaces a user's copy.
if TO_DOWNLOAD:

    localrules:
        download_archive,

    rule download_archive:
        output:
            file=ARCHIVE.files[0],
        log:
            "<results>/logs/download_archive.log",
        conda:
            ENVIRONMENT
        params:
            call=step("sources.download", url=ARCHIVE.url, sha256=ARCHIVE.sha256),
        script:
            STEP


rule unpack_bundle:
    input:
        bundle=lambda wildcards: on_disk(ARCHIVE.bundle)[0],
    output:
        file="<results>/data/unpacked/{member}",
    log:
        "<results>/logs/unpack_bundle/{member}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("sources.unpack"),
        fingerprint=fingerprint(ARCHIVE.bundle),
    script:
        STEP


rule read_games:
    input:
        files=raw(*ARCHIVE.files),
        aliases=lambda wildcards: on_disk(EXPERIMENT.read.aliases),
    output:
        games="<results>/data/games.parquet",
        counts="<results>/data/records.parquet",
    log:
        "<results>/logs/read_games.log",
    conda:
        ENVIRONMENT
    resources:
        # PGN is streamed, and a table is read whole.
        mem_mb=lambda wildcards, input, attempt: attempt
        * int(1000 + input.size_mb * (1 if ".pgn" in str(input) else 5)),
        runtime=lambda wildcards, input, attempt: attempt * int(8 + input.size_mb / 200),
    params:
        call=step("games.read_games", options=EXPERIMENT.read, sha256=ARCHIVE.sha256),
        fingerprint=fingerprint(*ARCHIVE.files, EXPERIMENT.read.aliases),
    script:
        STEP


rule split_windows:
    input:
        games=rules.read_games.output.games,
        start=raw(ARCHIVE.start_ratings),
    output:
        before_test=BEFORE_TEST,
        with_test=WITH_TEST,
    log:
        "<results>/logs/split_windows.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("games.split_windows", periods=EXPERIMENT.periods, options=EXPERIMENT.read),
        fingerprint=fingerprint(ARCHIVE.start_ratings),
    script:
        STEP


rule describe_games:
    input:
        counts=rules.read_games.output.counts,
        study=WITH_TEST,
    output:
        records=table("records"),
        windows=table("windows"),
    log:
        "<results>/logs/describe_games.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("account.describe_games"),
    script:
        STEP


rule list_official_ratings:
    input:
        study=WITH_TEST,
        listed=raw(ARCHIVE.official_ratings),
    output:
        official="<results>/data/official.parquet",
    log:
        "<results>/logs/list_official_ratings.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("games.list_official", options=EXPERIMENT.read),
        fingerprint=fingerprint(ARCHIVE.official_ratings),
    script:
        STEP


rule tune_system:
    """Its only input holds no test game, so no parameter can depend on one."""
    input:
        study=BEFORE_TEST,
    output:
        tuned="<results>/tuning/{system}.json",
        history="<results>/tuning/{system}.csv",
    log:
        "<results>/logs/tune_system/{system}.log",
    conda:
        ENVIRONMENT
    # The tuner runs one pass a parameter side by side. A few parameters gain more as separate jobs.
    threads: lambda wildcards: max(1, len(candidate(wildcards.system).tuned) // 5)
    resources:
        **needs(minutes=30),
    params:
        call=lambda wildcards: step(
            "tuning.tune_system",
            only=candidate(wildcards.system),
            registered=TUNABLE[wildcards.system][0],
            fixed=TUNABLE[wildcards.system][1],
            starts=EXPERIMENT.tuning.starts,
            seed=EXPERIMENT.seed,
        ),
    script:
        STEP
