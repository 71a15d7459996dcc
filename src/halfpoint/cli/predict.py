"""Forecast a game between two players of a saved list."""

import argparse

from halfpoint.cli.listing import (
    add_output_argument,
    add_state_argument,
    check_output_of_state,
    print_table,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's arguments."""
    add_state_argument(parser)
    parser.add_argument("white", metavar="WHITE", help="a name or federation id; the home team")
    parser.add_argument("black", metavar="BLACK")
    parser.add_argument("--neutral", action="store_true", help="give neither side an advantage")
    add_output_argument(parser)


def run(arguments: argparse.Namespace) -> None:
    """Carry the command out."""
    from halfpoint.lists.storage import load
    from halfpoint.output.export import write_table

    check_output_of_state(arguments)
    forecast = load(arguments.state).predict(arguments.white, arguments.black, arguments.neutral)
    if arguments.output:
        write_table(forecast, arguments.output)
    else:
        print_table(forecast, p_white=3, p_draw=3, p_black=3)
