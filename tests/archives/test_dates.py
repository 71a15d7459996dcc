import pandas as pd
import pytest
from game_files import pgn_game, rows, save
from hypothesis import given, settings
from hypothesis import strategies as st

from halfpoint.archives.options import ReadOptions
from halfpoint.archives.read import read_archive
from halfpoint.errors import InputError

LEFTOVERS = [
    *("Mar 16-17", "16-17 Mar", "Mar 24", "Mar 30-2, 2024", "Round 3, Mar 2024", "5 6 7 Mar 2024"),
    *("March 2023/24", "2024-03-16 10:00 - 2024-03-17 12:00", "Mar 16, 2024?", "Mar 16 or 17 2024"),
]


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
        *("25/03/24", "Monday, 25th of March 2024", "Mon Mar 25 10:00:00 2024", "25MAR2024"),
        *("Mar 25, 24", "2024-03-25 10:00:00.007 W. Europe Standard Time", "3/25/24 9:05 PM"),
        *("23-25 March 2024", "Feb 28 – Mar 25, 2024", "30 Dec 2023 to 25 Mar 2024", "25Mar24"),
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
        (["25-03-24"], None, "ambiguous"),
        (["24/13/25"], None, "is not a date"),
        *(([text], None, "is not a date") for text in LEFTOVERS),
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


def test_a_two_digit_year_is_never_in_the_future():
    coming = pd.Timestamp.now().year + 1
    for text, layout in [("25/03/{}", None), ("25 Mar {}", None), ("25/03/{}", "%d/%m/%Y")]:
        assert days([text.format(coming % 100)], layout) == [f"{coming - 100}-03-25"]


def test_each_file_settles_its_own_order(tmp_path):
    for name, other in [("a.csv", "25/04/2024"), ("b.csv", "04/25/2023"), ("c.csv", "")]:
        save(tmp_path, name, f"date,white,black,result\n03/04/2024,{name},B,1\n{other},B,A,1\n")
    found = rows(read_archive([tmp_path / "a.csv", tmp_path / "b.csv"], ReadOptions(since=2024)))
    assert [day for day, *_ in found] == ["2024-04-03", "2024-04-25", "2024-03-04"]
    with pytest.raises(InputError, match=r"c\.csv, line 2: '03/04/2024' is ambiguous"):
        read_archive(tmp_path)


def test_a_gap_among_dates_that_every_row_states_stays_a_gap():
    assert days(["2024-01-05", "2024-01-05", "", "", "2024-02-05"])[2:4] == ["", ""]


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
    st.lists(st.dates(pd.Timestamp("1970").date(), pd.Timestamp("2025").date()), min_size=1),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m-%d-%y", "%y-%m-%d", "%d %b %Y"]),
)
def test_a_date_is_read_rightly_or_refused_as_ambiguous(dates, layout):
    texts, right = [day.strftime(layout) for day in dates], [str(day) for day in dates]
    assert days(texts, layout) == right
    try:
        assert days(texts) == right
    except InputError as error:
        assert "ambiguous" in str(error)


def test_one_cell_does_not_transpose_many_dates():
    days = ["03/01/2024", "07/01/2024", "04/02/2024", "05/03/2024"] * 3 + ["04/13/2024"]
    games = pd.DataFrame({"date": days, "white": "A", "black": "B", "result": 1})
    with pytest.raises(InputError, match="'04/13/2024' alone would settle"):
        read_archive(games)
    assert read_archive(pd.concat([games, games[-1:]])).games["date"][0].month == 3
