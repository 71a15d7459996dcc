# Standings from strength and solidity: the article's cases, and its open questions.

STANDINGS = EXPERIMENT.standings
CHAMPIONSHIPS = [ROOT / f"data/etcc/etcc{year}.csv" for year in (2011, 2013)]
# The simulated events depend on no archive, so experiments with the same settings share them.
SWISS = f"results/swiss-events/seed{EXPERIMENT.seed}"


rule rank_championships:
    input:
        championships=CHAMPIONSHIPS,
    output:
        verdicts=verdicts("standings_article"),
        published=table("standings_published"),
        convergence=figure("standings_convergence"),
        map_2011=figure("standings_map_2011"),
        map_2013=figure("standings_map_2013"),
        rank_changes=figure("standings_rank_changes"),
        table_2011=table("standings_2011"),
        table_2013=table("standings_2013"),
        penalty_paths=figure("standings_penalty"),
        penalty_table=table("standings_penalty"),
    log:
        "<results>/logs/rank_championships.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("standings.rank_championships", penalties=STANDINGS.penalties),
    script:
        STEP


rule rank_third_case:
    input:
        files=[STANDINGS.third_case.file] if STANDINGS.third_case else [],
    output:
        table=table("standings_third_case"),
        examples=table("standings_third_case_forecasts"),
    log:
        "<results>/logs/rank_third_case.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("standings.rank_third_case", case=STANDINGS.third_case, seed=EXPERIMENT.seed),
    script:
        STEP


rule forecast_real_events:
    input:
        championships=CHAMPIONSHIPS,
        files=[event.file for event in STANDINGS.forecast_events],
    output:
        losses="<results>/standings/next_round_losses.parquet",
    log:
        "<results>/logs/forecast_real_events.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2 + len(STANDINGS.forecast_events)),
    params:
        call=step("standings.forecast_real_events", events=STANDINGS.forecast_events),
    script:
        STEP


rule forecast_swiss_events:
    output:
        losses=f"{SWISS}/forecasts{STANDINGS.forecast_repeats}.parquet",
    log:
        f"{SWISS}/forecasts{STANDINGS.forecast_repeats}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=5 + STANDINGS.forecast_repeats // 4),
    params:
        call=step(
            "standings_studies.forecast_swiss_events",
            repeats=STANDINGS.forecast_repeats,
            seed=EXPERIMENT.seed,
        ),
    script:
        STEP


rule replay_swiss_events:
    output:
        study=f"{SWISS}/rankings{STANDINGS.ranking_repeats}.parquet",
    log:
        f"{SWISS}/rankings{STANDINGS.ranking_repeats}.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=5 + STANDINGS.ranking_repeats // 4),
    params:
        call=step(
            "standings_studies.replay_swiss_events",
            repeats=STANDINGS.ranking_repeats,
            seed=EXPERIMENT.seed,
        ),
    script:
        STEP


rule judge_standings:
    input:
        losses=[*rules.forecast_real_events.output, *rules.forecast_swiss_events.output],
        study=rules.replay_swiss_events.output.study,
    output:
        verdicts=verdicts("standings_questions"),
        figure=figure("standings_questions"),
        forecasts=table("standings_forecasts"),
        recovery=table("standings_recovery"),
        gambits=table("standings_gambits"),
        calibration=table("standings_calibration"),
    log:
        "<results>/logs/judge_standings.log",
    conda:
        ENVIRONMENT
    resources:
        **needs(minutes=2),
    params:
        call=step("standings.judge"),
    script:
        STEP


rule standings:
    input:
        section(
            "standings",
            rules.rank_championships.output,
            rules.rank_third_case.output,
            rules.judge_standings.output,
        ),
