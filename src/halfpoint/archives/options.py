"""What a user can say about how files are read. The command line imports this, so it is light."""

import calendar
import codecs
import re
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from halfpoint.errors import InputError


@dataclass(frozen=True)
class ReadOptions:
    """How to read files, and which games to keep.

    A pattern is a regular expression. It may match anywhere in the text, in upper or lower case.
    """

    columns: dict[str, str] = field(default_factory=dict)
    """Which heading or PGN tag holds each of our columns, as in `{"white": "Player1"}`."""
    date_format: str | None = None
    """The form of the dates, such as `%d/%m/%Y`, if day and month can't be told apart."""
    encoding: str | None = None
    """The files' encoding, where it is neither Unicode nor Western European."""
    since: date | int | str | None = None
    """The first day, month (`2024-03`) or year to keep."""
    until: date | int | str | None = None
    """The last day, month or year to keep, included."""
    events: tuple[str, ...] = ()
    """Keep only the events that match one of these patterns."""
    exclude_events: tuple[str, ...] = ()
    """Leave out the events that match one of these patterns."""
    exclude_terminations: tuple[str, ...] = ()
    """Leave out the games whose way of ending matches one of these patterns."""
    variants: tuple[str, ...] = ("standard",)
    """The variants of chess to keep, or `all`."""
    aliases: Path | None = None
    """A table of `alias, player` rows: other spellings of players' names."""
    kinds: dict[str, str] = field(default_factory=dict)
    """Kinds of game, each with the pattern of its events, as in `{"online": "lichess"}`. Any other
    game's kind is its speed, such as blitz."""

    def __post_init__(self) -> None:
        for name in ("events", "exclude_events", "exclude_terminations", "variants"):
            value = getattr(self, name)
            object.__setattr__(self, name, (value,) if isinstance(value, str) else tuple(value))
        filters = *self.events, *self.exclude_events, *self.exclude_terminations
        for pattern in (*filters, *self.kinds.values()):
            try:
                re.compile(pattern)
            except re.error as error:
                raise InputError(f"{pattern!r} is not a regular expression: {error}") from None
        if self.date_format is not None and not re.search("%[Yy]", self.date_format):
            raise InputError(f"the date format {self.date_format!r} has no year; try %d/%m/%Y")
        try:
            codecs.lookup(self.encoding or "utf-8")
        except LookupError:
            raise InputError(f"{self.encoding!r} is not a known encoding") from None
        if self.first_day > self.last_day:
            raise InputError(f"since ({self.since}) is after until ({self.until})")

    @property
    def first_day(self) -> date:
        """The first day that `since` keeps."""
        return date.min if self.since is None else _span(self.since)[0]

    @property
    def last_day(self) -> date:
        """The last day that `until` keeps."""
        return date.max if self.until is None else _span(self.until)[1]


def _span(when: date | int | str) -> tuple[date, date]:
    """The first and last days of a day, a month or a year."""
    text = when.isoformat()[:10] if isinstance(when, date) else str(when)
    try:
        match [int(part) for part in re.split("[-./]", text)]:
            case [year] if year >= 1000:
                return date(year, 1, 1), date(year, 12, 31)
            case [year, month] if year >= 1000:
                length = calendar.monthrange(year, month)[1]
                return date(year, month, 1), date(year, month, length)
            case [year, month, day] if year >= 1000:
                return date(year, month, day), date(year, month, day)
    except ValueError:
        pass
    raise InputError(f"{text!r} is not a date; write 2024, 2024-03 or 2024-03-31")


DEFAULTS = ReadOptions()
