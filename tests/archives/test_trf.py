import random
import unicodedata
from datetime import date
from pathlib import Path

import pandas as pd
import pytest
from trf_reports import SWISS, TEAMS, player_line, report, team_line

from halfpoint.archives.read import read_archive
from halfpoint.archives.trf import MAX_ROUNDS, read_trf
from halfpoint.errors import InputError

PRODUCERS = Path(__file__).parents[2] / "data/raw/producers"


def played(text):
    games = read_trf(text, "event.trf").games
    return games[games["score"].isin(["1.0", "0.5", "0.0"])]


def rows(frame, *columns):
    return [tuple(row) for row in frame[list(columns)].fillna("").to_numpy()]


def test_each_game_is_read_once_from_whites_side():
    assert rows(played(SWISS), "round", "white", "black", "score") == [
        (1, "Adler, Ana", "Dahl, Eva", "1.0"),
        (1, "Costa, Rui", "Falk, Ida", "0.5"),
        (1, "Eder, Max", "Brandt, Jörg", "0.0"),
        (2, "Brandt, Jörg", "Adler, Ana", "0.0"),
        (2, "Dahl, Eva", "Falk, Ida", "1.0"),
        (3, "Adler, Ana", "Costa, Rui", "1.0"),
        (3, "Eder, Max", "Dahl, Eva", "0.5"),
    ]
    details = rows(played(SWISS), "white_id", "white_rating", "date", "event")
    assert details[0] == ("900001", "2090", date(2024, 3, 2), "Club Swiss")


def test_byes_forfeits_and_absences_keep_their_points():
    assert rows(read_trf(SWISS, "").unplayed, "player", "opponent", "round", "points") == [
        ("Brandt, Jörg", "", 3, 0.5),
        ("Costa, Rui", "Gori, Leo", 2, 1),
        ("Eder, Max", "", 2, 1),
        ("Falk, Ida", "", 3, 0),
        ("Gori, Leo", "", 1, 1),
        ("Gori, Leo", "Costa, Rui", 2, 0),
        ("Gori, Leo", "", 3, 0),
    ]


def test_an_allocated_bye_is_worth_what_the_total_says():
    text = SWISS.replace(" 1.5    2", " 1.0    2")
    assert ("Eder, Max", 0.5) in rows(read_trf(text, "").unplayed, "player", "points")


def test_two_allocated_byes_share_the_total():
    text = SWISS.replace("0000 - Z", "0000 - U").replace(" 1.0    6", " 2.0    6")
    assert read_trf(text, "").unplayed.groupby("player")["points"].sum()["Gori, Leo"] == 2


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text.replace("\n", "   \r\n"),
        lambda text: text.replace(" w ", " W ").replace(" b ", " B "),
        lambda text: text.replace("1.5", "1,5"),
        lambda text: text.replace("4 w 1", "4\u00a0w\u00a01"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("Jörg ", "Jörg"),
    ],
    ids=["cr", "bom-crlf", "capitals", "commas", "nbsp", "nfd", "columns-in-bytes"],
)
def test_other_ways_of_saving_read_the_same(resave):
    for ours, theirs in zip(read_trf(SWISS, "")[:3], read_trf(resave(SWISS), "")[:3], strict=True):
        pd.testing.assert_frame_equal(ours, theirs)


@pytest.mark.parametrize("name", ["ΓΑΖΙ 1", "ΚΥΔΩΝ", "ΛΕΩΝ ΚΑΝΤΙΑ 2"])
@pytest.mark.parametrize("width", [len, lambda name: len(name.encode())], ids=["letters", "bytes"])
def test_team_members_are_found_however_the_name_is_padded(name, width):
    text = TEAMS.replace(f"{'North':32}", name + " " * (32 - width(name)))
    assert read_trf(text, "").entrants["team"].tolist()[:3] == [name, name, "South"]


@pytest.mark.parametrize("width", [len, lambda name: len(name.encode())], ids=["letters", "bytes"])
def test_the_teams_of_record_310_outrank_those_of_013(width):
    line = team_line(7, "ΚΥΔΩΝ", 3, 2.5, 1, 2).replace(
        "ΚΥΔΩΝ".ljust(32), "ΚΥΔΩΝ" + " " * (32 - width("ΚΥΔΩΝ"))
    )
    read = read_trf(TEAMS + line, "")
    assert rows(read.entrants, "team")[:3] == [("ΚΥΔΩΝ",), ("ΚΥΔΩΝ",), ("",)]
    assert read.records.teams == {7: "ΚΥΔΩΝ"}


def test_namesakes_stay_apart():
    entrants = read_trf(TEAMS.replace("N2", "N1").replace("South", "North"), "").entrants
    assert rows(entrants, "player", "team")[:3] == [
        ("N1 (no. 1)", "North"),
        ("N1 (no. 2)", "North"),
        ("S1", "North (line 11)"),
    ]


def test_a_dummy_named_bye_is_no_player():
    text = report(
        player_line(1, "A", 1, 1, "2 w 1"),
        player_line(2, "BYE", 0, 4, "1 b 0"),
        player_line(3, "C", 0.5, 2, "4 w ="),
        player_line(4, "D", 0.5, 3, "3 b ="),
    )
    assert rows(played(text), "white", "black") == [("C", "D")]
    assert read_trf(text, "").entrants["player"].tolist() == ["A", "C", "D"]


def test_dates_come_from_the_rounds_and_are_never_guessed():
    dated = SWISS + "132".ljust(91) + "24/03/02  24/03/02  24/03/03"
    assert played(dated)["date"].iloc[-1] == date(2024, 3, 3)
    vague = SWISS.replace("2024/03/02", "02/03/2024").replace("2024/03/03", "03/03/2024")
    assert played(vague)["date"].isna().all()
    assert read_trf(vague, "", "%d/%m/%Y").games["date"].iloc[0] == date(2024, 3, 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("012 Nothing", "no player lines"),
        (SWISS.replace("1 b 0     6 w 1", "1 b 1     6 w 1"), "line 4: in round 1 the result"),
        (SWISS.replace("1 b 0     6 w 1", "1 w 0     6 w 1"), "line 4: in round 1 the colour"),
        (SWISS.replace("1 b 0     6 w 1", "2 b 0     6 w 1"), "line 4: in round 1 the opponent"),
        (SWISS.replace("4 w 1", "4 w x"), "line 4: round 1 reads '4 w x'"),
        (SWISS[: SWISS.index("001    7")], "line 6: in round 2 the opponent is no. 7"),
        (SWISS + SWISS, "line 14: start number 1 is used twice"),
        (TEAMS + f"013 {'East':32}   6", "line 13: no. 6 is already in the team 'West'"),
        (player_line(1, "A", 0, 1, *["0000 - Z"] * (MAX_ROUNDS + 1)), "limit of 500 rounds"),
    ],
    ids=lambda value: value[:40],
)
def test_a_faulty_report_is_refused_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        read_trf(text, "event.trf")


def test_damage_to_the_rounds_never_invents_a_result():
    """Each game is on two lines, so one slip is refused or at worst makes the game unplayed."""

    def results(text):
        return {
            (round_, *((w, b, float(score)) if w < b else (b, w, 1 - float(score))))
            for round_, w, b, score in rows(played(text), "round", "white", "black", "score")
        }

    generator, clean, refused = random.Random(1), results(SWISS), 0
    for _ in range(400):
        lines = SWISS.split("\n")
        row, column = generator.randrange(3, 10), generator.randrange(80, 120)
        slip = generator.choice(["", *"0127 wb+-=UHW\t\0ß٣"])
        rest = lines[row][column + generator.choice([0, 1, 1, 1, 99]) :]
        lines[row] = lines[row][:column] + slip + rest
        try:
            assert results("\n".join(lines)) <= clean
        except InputError:
            refused += 1
    assert 100 < refused < 400


@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("swiss_284_players", 970),
        ("swiss_52_players", 89),
        ("lichess_swiss", 56),
        ("team_swiss", 280),
    ],
)
def test_real_reports(name, games):
    if not (path := PRODUCERS / f"{name}.trf").exists():
        pytest.skip(f"{path.name} is not in data/raw/producers")
    assert len(read_archive(path).games) == games
