"""Rank an event's entrants by strength and solidity, beside points and tie-breaks.

Solidity is an entrant's tendency to draw. The ranking is by `zermelo_score`,
the expected score against the whole field. The table also has `rank`, `player`,
`elo`, `strength` and `solidity`, with standard errors, and Csató's
least-squares and row-sum rankings.

Example:

    halfpoint standings data/etcc/etcc2011.csv --penalty 0.001
"""

import argparse
import logging
from pathlib import Path
from typing import TYPE_CHECKING

from halfpoint.cli.listing import add_output_argument
from halfpoint.cli.reading import add_reading_arguments, check_outputs, reading_options
from halfpoint.errors import InputError

if TYPE_CHECKING:
    from halfpoint.standings.result import Standings

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    add_reading_arguments(parser)
    parser.add_argument(
        "--penalty",
        type=float,
        metavar="LAMBDA",
        help="fit as the method's article does, with this ridge penalty and no colours. A larger "
        "penalty pulls the estimates closer together (default: the penalties are chosen "
        "from the games)",
    )
    parser.add_argument(
        "--solidity-penalty",
        type=float,
        metavar="LAMBDA",
        help="a separate penalty for solidity. `--penalty` is then that for strength",
    )
    parser.add_argument(
        "--scoring", metavar="W-D-L", help="the points for a win, a draw and a loss, as in `3-1-0`"
    )
    parser.add_argument(
        "--tiebreaks",
        type=lambda text: [name.strip() for name in text.split(",")],
        metavar="NAMES",
        help="the tie-breaks that split equal points in `points_rank`, in order and with commas "
        "between: any of `board_points`, `buchholz_cut1`, `buchholz` and `sonneborn_berger`",
    )
    parser.add_argument(
        "--by",
        choices=("match", "board"),
        help="rank teams, by their results in matches or on the boards",
    )
    parser.add_argument(
        "--forecast",
        nargs=2,
        metavar="NAME",
        help="print the first entrant's chances against the second, in place of the table",
    )
    parser.add_argument(
        "--colour",
        choices=("white", "black"),
        help="the first entrant's colour in `--forecast` (default: the mean over both)",
    )
    parser.add_argument(
        "--held-out",
        type=Path,
        metavar="OUT",
        help="write each game's forecast from a fit without that game",
    )
    parser.add_argument(
        "--history",
        type=Path,
        metavar="OUT",
        help="write the fit's progress at each of Newton's iterations",
    )
    add_output_argument(parser)


def run(arguments: argparse.Namespace) -> None:
    """Carry the command out."""
    from halfpoint.output.export import check_ending, write_table
    from halfpoint.output.text_table import format_table
    from halfpoint.standings.penalty import Penalty
    from halfpoint.standings.reading import standings

    penalty = arguments.penalty
    if arguments.solidity_penalty is not None:
        if penalty is None:
            raise InputError("--solidity-penalty needs --penalty, which is then that on strength")
        penalty = Penalty(penalty, arguments.solidity_penalty)
    if arguments.colour and not arguments.forecast:
        raise InputError("--colour needs --forecast")
    outputs = [path for path in (arguments.output, arguments.history, arguments.held_out) if path]
    for path in outputs:
        check_ending(path)
    check_outputs(arguments, *outputs)
    result = standings(
        arguments.files,
        penalty,
        arguments.by,
        reading_options(arguments),
        scoring=arguments.scoring,
        tiebreaks=arguments.tiebreaks,
    )
    if arguments.forecast:
        first, second = arguments.forecast
        print(format_table(result.forecast(first, second, arguments.colour).to_frame().T))
    if arguments.output:
        write_table(result.table, arguments.output)
    elif not arguments.forecast:
        print(_format(result))
    if arguments.history:
        write_table(result.history, arguments.history)
    if arguments.held_out:
        write_table(result.held_out(), arguments.held_out)
    log.info(result.summary())


def _format(result: "Standings") -> str:
    from halfpoint.output.numbers import plain_column
    from halfpoint.output.text_table import format_table

    table = result.table
    low, high = (table[end].astype(str) for end in ("rank_low", "rank_high"))
    table = table.assign(ranks_90=low + "-" + high, **table[["elo", "elo_se"]].round(1))
    shown = ["rank", "player", "zermelo_score", "ranks_90", "p_above_next", "elo", "elo_se"]
    shown += ["least_squares_rank", "row_sum_rank", "strength", "solidity", "games", "points"]
    shown += ["board_points", "buchholz_cut1", "buchholz", "sonneborn_berger", "points_rank"]
    shown += ["file_rank"] + ["group"] * int(table["group"].max() > 1)
    shown = [name for name in shown if name in table]
    # As text, so that a tie-break of 100 or more keeps its fraction.
    for name in table[shown].select_dtypes(float):
        table[name] = [text.rjust(len(name)) for text in plain_column(table[name], most=2)]
    return format_table(table[shown])
