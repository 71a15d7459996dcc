"""Rank an event's entrants by strength and solidity, beside points and tie-breaks."""

import argparse
import logging
from pathlib import Path
from typing import TYPE_CHECKING

from halfpoint.cli.reading import add_reading_arguments, check_outputs, reading_options

if TYPE_CHECKING:
    from halfpoint.standings.result import Standings

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_reading_arguments(parser)
    parser.add_argument(
        "--penalty",
        type=float,
        metavar="LAMBDA",
        help="the article's ridge penalty, as in 0.001 (default: chosen from the games)",
    )
    parser.add_argument("--by", choices=("match", "board"), help="rank teams in this way")
    parser.add_argument(
        "--forecast", nargs=2, metavar="NAME", help="print the first entrant's chances instead"
    )
    parser.add_argument("--history", type=Path, metavar="OUT", help="write Newton's iterations")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help="write .csv, .parquet, .json or .xlsx"
    )


def run(arguments: argparse.Namespace) -> None:
    from halfpoint.export import check_ending, format_table, write_table
    from halfpoint.standings.reading import standings

    outputs = [path for path in (arguments.output, arguments.history) if path]
    for path in outputs:
        check_ending(path)
    check_outputs(arguments, *outputs)
    result = standings(arguments.files, arguments.penalty, arguments.by, reading_options(arguments))
    if arguments.forecast:
        print(format_table(result.forecast(*arguments.forecast).to_frame().T))
    if arguments.output:
        write_table(result.table, arguments.output)
    elif not arguments.forecast:
        print(_format(result))
    if arguments.history:
        write_table(result.history, arguments.history)
    log.info(result.summary())


def _format(result: "Standings") -> str:
    from halfpoint.export import format_table

    table = result.table
    low, high = (table[end].astype(str) for end in ("rank_low", "rank_high"))
    table = table.assign(ranks_90=low + "-" + high)
    shown = ["rank", "player", "zermelo_score", "ranks_90", "p_above_next", "strength", "solidity"]
    shown += ["games", "points", "board_points", "buchholz", "sonneborn_berger", "points_rank"]
    shown += ["file_rank"] + ["group"] * int(table["group"].max() > 1)
    shown = [name for name in shown if name in table]
    # As text, so that a tie-break of 100 or more keeps its fraction.
    for name in table[shown].select_dtypes(float):
        places = next((n for n in range(2) if (table[name].round(n) == table[name]).all()), 2)
        texts = [f"{value:z.{places}f}".replace("nan", "") for value in table[name]]
        table[name] = [text.rjust(len(name)) for text in texts]
    return format_table(table[shown])
