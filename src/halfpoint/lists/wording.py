"""Phrases that the lists' messages share."""

from collections.abc import Sequence

from halfpoint.periods.calendar import Calendar


def counted(number: int, noun: str) -> str:
    """`1 game`, or `2,000 games`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(names: Sequence[str], most: int = 3) -> str:
    """The first few names, and how many more there are."""
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(repr, names[:most])) + rest


def stretch(calendar: Calendar, periods: range) -> str:
    """`2024Q1 to 2024Q3`, or `periods 1 to 3`."""
    first, last = calendar.label(periods[0]), calendar.label(periods[-1])
    if len(periods) == 1:
        return first if calendar.dated else f"period {first}"
    return f"{first} to {last}" if calendar.dated else f"periods {first} to {last}"


def named(calendar: Calendar, period: int) -> str:
    """`2024Q1`, or `period 1`."""
    return stretch(calendar, range(period, period + 1))
