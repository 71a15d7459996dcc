"""Which period a game falls in."""

import datetime
from dataclasses import dataclass

import numpy as np
import pandas as pd

from halfpoint.arrays import Floats, Integers, Mask
from halfpoint.errors import InputError

MONTHS = {"month": 1, "quarter": 3, "year": 12}
TIME_COLUMNS = ["date", "date_precision", "period"]
MAX_PERIODS = 5_000
MAX_GAP_NUMBERS = 1_000
MAX_GAP_YEARS = 50
MAX_GAP_YEARS_INTO_FUTURE = 5

Moment = int | str | datetime.date


@dataclass(frozen=True)
class Calendar:
    """Periods of `span` ticks from tick `origin`. A tick is a month, or a number in the file."""

    dated: bool
    span: int
    origin: int

    def placeable(self, games: pd.DataFrame) -> Mask:
        """The games that have a date, or a number, as the calendar needs."""
        return games["date" if self.dated else "period"].notna().to_numpy()

    def vague(self, games: pd.DataFrame) -> Mask:
        """The games known only by their year, where a year has several periods."""
        if not self.dated or self.span >= MONTHS["year"]:
            return np.zeros(len(games), bool)
        return (games["date_precision"] == "year").to_numpy()

    def ticks(self, games: pd.DataFrame) -> Integers:
        """A vague game gets the last month of its year that is no later than the last dated game.

        So no forecast can see a result that had yet to happen.
        """
        if not self.dated:
            return games["period"].to_numpy(np.int64)
        # Many games share a day, and calendar arithmetic is slow.
        codes, days = pd.factorize(games["date"].to_numpy())
        months = days.astype("datetime64[M]").astype(np.int64)[codes]
        if (vague := self.vague(games)).any():
            january = months[vague] - months[vague] % 12
            latest = january + 11 if vague.all() else months[~vague].max()
            months[vague] = np.clip(latest, january, january + 11)
        return months

    def moments(self, games: pd.DataFrame) -> Floats:
        """Numbers that put the games of a period in order, a vague one last."""
        if not self.dated:
            return games["period"].to_numpy(float, na_value=np.nan)
        return np.where(self.vague(games), np.inf, games["date"].to_numpy().astype(np.int64))

    def first_tick(self, period: int) -> int:
        """The month or number with which a period begins."""
        return self.origin + period * self.span

    def periods(self, games: pd.DataFrame) -> Integers:
        """The period of each game, all of them placeable, counted from the origin."""
        return (self.ticks(games) - self.origin) // self.span

    def period_of(self, moment: Moment) -> int:
        """The period that holds an ISO date, or a number as it stands in the file."""
        try:
            tick = _month(moment) if self.dated else int(str(moment))
        except ValueError:
            wanted = "a date such as 2024-01-01" if self.dated else "a period number"
            raise InputError(f"'{moment}' is not {wanted}, as these games need.") from None
        return (tick - self.origin) // self.span

    def label(self, period: int) -> str:
        """`2024-03`, `2024Q1`, `2024`, or the numbers that a period holds."""
        first = self.first_tick(period)
        if not self.dated:
            return str(first) if self.span == 1 else f"{first}-{first + self.span - 1}"
        year, month = 1970 + first // 12, first % 12
        within = {1: f"-{month + 1:02d}", 3: f"Q{month // 3 + 1}", 12: ""}
        return f"{year}{within[self.span]}"

    @property
    def unit(self) -> str:
        """What a period is called: month, quarter, year or period."""
        names = {months: name for name, months in MONTHS.items()}
        return names[self.span] if self.dated else "period"

    @property
    def length(self) -> str:
        """A period's length, as `choose_calendar` takes it."""
        return self.unit if self.dated else str(self.span)

    def check_gaps(self, ticks: Integers) -> None:
        """Refuse the stretch of empty time that a mistyped year or number leaves."""
        known = np.sort(pd.unique(ticks))
        limit = np.full(len(known) - 1, 12 * MAX_GAP_YEARS if self.dated else MAX_GAP_NUMBERS)
        if self.dated:
            limit[known[1:] > _month(datetime.date.today())] = 12 * MAX_GAP_YEARS_INTO_FUTURE
        for gap in np.flatnonzero(np.diff(known) > limit):
            before, after = (Calendar(self.dated, 1, int(t)).label(0) for t in known[gap : gap + 2])
            earlier = int((ticks <= known[gap]).sum())
            fix = "the year, or use --since or --until" if self.dated else "the period numbers"
            raise InputError(
                f"No game lies between {before} and {after} ({earlier:,} before, "
                f"{len(ticks) - earlier:,} after), which looks like a typing error. Correct {fix}."
            )
        count = (known[-1] - self.origin) // self.span + 1
        if count > MAX_PERIODS:
            raise InputError(
                f"The games span {count:,} periods, and the limit is {MAX_PERIODS:,}. "
                "Choose longer periods with --period."
            )


def choose_calendar(games: pd.DataFrame, period: str | int | None = None) -> Calendar:
    """The calendar that starts with the first game.

    `period` is month, quarter, year, or how many of the file's numbers make one period. The default
    is the numbers as given, else quarters, or years where most dates give no month.
    """
    numbered = games["period"].notna().sum()
    dated = games["date"].notna().sum()
    if not numbered and not dated:
        raise InputError(
            "No game has a date or a period number, so none can be placed in a period. "
            "For a single event, use `halfpoint standings`."
        )
    if period is None:
        only_years = (games["date_precision"] == "year").sum() > dated / 2
        period = 1 if numbered >= dated else "year" if only_years else "quarter"
    if period in MONTHS:
        blank = Calendar(dated=True, span=MONTHS[str(period)], origin=0)
    elif str(period).isdecimal() and int(period) > 0:
        blank = Calendar(dated=False, span=int(period), origin=0)
    else:
        raise InputError(f"A period is month, quarter, year or a positive number, not '{period}'.")
    placeable = blank.placeable(games)
    if not placeable.any():
        need = "a date" if blank.dated else "a period number"
        raise InputError(f"Periods of '{period}' need {need}, and no game has one.")
    first = int(blank.ticks(games[TIME_COLUMNS][placeable]).min())
    return Calendar(blank.dated, blank.span, first - first % blank.span if blank.dated else first)


def _month(moment: Moment) -> int:
    date = pd.to_datetime(str(moment), format="ISO8601")
    return (date.year - 1970) * 12 + date.month - 1
