import pandas as pd
import pytest
from game_files import pgn_game, rows, save
from hypothesis import given, settings
from hypothesis import strategies as st

from halfpoint.archives.options import ReadOptions
from halfpoint.archives.read import read_archive
from halfpoint.errors import InputError


def read(date_format=None, **columns):
    frame = pd.DataFrame(columns).assign(white="A", black="B", result="1-0")
    return read_archive(frame, ReadOptions(date_format=date_format))


def days(texts, date_format=None):
    return [day for day, *_ in rows(read(date_format, date=texts))]


@pytest.mark.parametrize(
    "text",
    [
        *("2024-03-25", "2024.3.25", "2024/03/25", "25.03.2024", "3/25/2024", "20240325"),
        *("25 March 2024", "Mar 25, 2024", "25-Mar-24", "2024-03-25T23:30:00-05:00"),
        *("25/03/2024 9:05", "45376", "1711368000", "1711368000000"),
    ],
)
def test_spellings_of_a_day(text):
    assert days([text]) == ["2024-03-25"]


def test_partial_dates_keep_their_precision():
    archive = read(date=["2024.03.??", "2024.??.??", "March 2024", "2024", "????.??.??", ""])
    assert [day for day, *_ in rows(archive)] == ["2024-03-01", "2024-01-01"] * 2 + [""] * 2
    assert archive.games["date_precision"][:4].tolist() == ["month", "year"] * 2
    assert "2 with only a month, 2 with only a year, 2 with no date" in archive.summary()


def test_one_date_settles_the_order_for_its_column():
    assert days(["03/04/2024", "25/04/2024"])[0] == "2024-04-03"
    assert days(["03/04/2024", "04/25/2024"])[0] == "2024-03-04"
    assert days(["03/04/2024"], "%m/%d/%Y") == ["2024-03-04"]


@pytest.mark.parametrize(
    ("texts", "date_format", "message"),
    [
        (["03.04.2024"], None, "ambiguous.*--date-format %d.%m.%Y or --date-format %m.%d.%Y"),
        (["25/03/24"], None, "ambiguous"),
        (["25/03/2024", "26/03/2024", "03/27/2024"], None, "row 2: .* another order"),
        (["2023-02-29"], None, "not a day of the calendar"),
        (["soon"], None, "is not a date"),
        (["25/03/2024"], "%m/%d/%Y", "not a date in the format"),
    ],
)
def test_doubtful_dates_are_refused(texts, date_format, message):
    with pytest.raises(InputError, match=message):
        days(texts, date_format)


def test_pgn_keeps_what_is_sound_in_an_impossible_date(tmp_path, caplog):
    text = pgn_game(Date="2011.19.11") + pgn_game(Date="2011.02.30")
    games = read_archive(save(tmp_path, "a.pgn", text)).games
    assert games["date_precision"].tolist() == ["year", "month"]
    assert "is no date" in caplog.text


def test_periods_that_are_dates_are_read_as_dates():
    archive = read(period=[20241231, 20250101])
    assert [day for day, *_ in rows(archive)] == ["2024-12-31", "2025-01-01"]
    assert archive.games["period"].isna().all()


def test_month_is_a_period_alone_and_part_of_a_date_beside_year():
    assert read(month=[1, 100]).games["period"].tolist() == [1, 100]
    assert rows(read(year=[2024], month=[3], day=[5]))[0][0] == "2024-03-05"
    with pytest.raises(InputError, match="is not a period"):
        read(period=[1.5])


@settings(derandomize=True, database=None, deadline=None, max_examples=50)
@given(
    st.lists(st.dates(pd.Timestamp("1970").date(), pd.Timestamp("2060").date()), min_size=1),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m-%d-%y", "%y/%m/%d", "%d %b %Y"]),
)
def test_a_date_is_read_rightly_or_refused_as_ambiguous(dates, layout):
    texts, right = [day.strftime(layout) for day in dates], [str(day) for day in dates]
    assert days(texts, layout) == right
    try:
        assert days(texts) == right
    except InputError as error:
        assert "ambiguous" in str(error)
