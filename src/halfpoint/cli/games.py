"""Show or save the clean games, and say what was left out."""

import argparse
import logging
from pathlib import Path

from halfpoint.cli.reading import add_reading_arguments, check_outputs, reading_options
from halfpoint.errors import InputError

log = logging.getLogger(__name__)

SHOWN_GAMES = 1000
SHOWN_COLUMNS = ["date", "period", "white", "black", "score", "event", "round"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_reading_arguments(parser)
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help="write .csv, .parquet, .json or .xlsx"
    )
    parser.add_argument(
        "--suggest-aliases",
        type=Path,
        metavar="OUT",
        help="write the names that may be one player, to check and then give to --aliases",
    )


def run(arguments: argparse.Namespace) -> None:
    from halfpoint.archives.names import suggest_aliases
    from halfpoint.archives.read import read_archive
    from halfpoint.export import check_ending, format_table, write_table

    outputs = [path for path in (arguments.output, arguments.suggest_aliases) if path]
    for path in outputs:
        check_ending(path)
    check_outputs(arguments, *outputs)
    if arguments.output:
        _refuse_inside(arguments.output, arguments.files)
    archive = read_archive(arguments.files, reading_options(arguments))
    games = archive.games
    if arguments.output:
        write_table(games, arguments.output)
    elif not outputs and len(games):
        print(format_table(games[SHOWN_COLUMNS].head(SHOWN_GAMES).dropna(axis=1, how="all")))
        if len(games) > SHOWN_GAMES:
            log.info("Showing the first %s games; -o writes them all.", f"{SHOWN_GAMES:,}")
    log.info(archive.summary())

    suggestions = suggest_aliases(games)
    if arguments.suggest_aliases:
        write_table(suggestions, arguments.suggest_aliases)
        log.info("Aliases suggested: %d. Delete the wrong ones before use.", len(suggestions))
    elif len(suggestions):
        log.info(
            "%r and %r may be one player; --suggest-aliases FILE lists such pairs (%d).",
            *suggestions.iloc[0],
            len(suggestions),
        )


def _refuse_inside(output: Path, sources: list[str]) -> None:
    for source in sources:
        if Path(source).resolve() in output.resolve().parents:
            raise InputError(
                f"with {output} in it, {source} would count its games twice; write elsewhere"
            )
