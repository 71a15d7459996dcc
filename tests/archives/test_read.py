import pandas as pd
import pytest
from game_files import CLEAN, INPUTS, pgn_game, rows, save
from hypothesis import given, settings
from hypothesis import strategies as st

from halfpoint.archives.options import ReadOptions
from halfpoint.archives.read import read_archive
from halfpoint.errors import InputError


@pytest.mark.parametrize(
    "name",
    [
        "clean.csv",
        "latin1.pgn",
        "joined_exports.pgn",
        "no_blank_lines.pgn",
        "brackets_in_comments.pgn",
        "quotes_in_tags.pgn",
        "date_spellings.pgn",
        "spreadsheet.csv",
        "typed_results.csv",
    ],
)
def test_awkward_files_hold_the_clean_games(name):
    archive = read_archive(INPUTS / name)
    assert (rows(archive), archive.records, archive.left_out) == (CLEAN, 4, {})


def test_a_duplicate_and_an_unfinished_game_are_counted():
    archive = read_archive(INPUTS / "duplicate_and_unfinished.pgn")
    assert rows(archive) == CLEAN
    assert archive.summary() == (
        "Read 6 records; kept 4 games of 3 players, 2024-01-15 to 2024-11-25.\n"
        "Left out: 1 duplicate, 1 unfinished."
    )


def test_a_rematch_stays():
    assert rows(read_archive(INPUTS / "rematch.pgn")) == [CLEAN[0]] * 2


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("ambiguous_dates.csv", "line 2: '03/04/2024' is ambiguous.*--date-format %d/%m/%Y"),
        ("unknown_result.csv", "line 3: '2-O' is not a result"),
        ("unclosed_comment.pgn", "line 7: a comment opens"),
    ],
)
def test_faulty_files_are_refused_at_the_line(name, message):
    with pytest.raises(InputError, match=f"{name}, {message}"):
        read_archive(INPUTS / name)


def test_names_stay_text():
    names = read_archive(INPUTS / "text_names.csv").games["white"].cat.categories
    assert set(names) == {"NA", "007", "7", "=1+1", "<b>A&B</b>", "50%_$x$"}


def test_pgn_games_are_merged_across_files_and_encodings():
    archive = read_archive([INPUTS / "latin1.pgn", INPUTS / "no_blank_lines.pgn"])
    assert (sorted(rows(archive)), archive.left_out) == (CLEAN, {"duplicate": 4})


def test_a_file_given_twice_counts_once(tmp_path):
    clean = INPUTS / "clean.csv"
    copy = save(tmp_path, "copy.csv", clean.read_bytes())
    assert read_archive([clean, copy, clean]).left_out == {"duplicate": 8}


def test_games_without_moves_are_not_merged_within_a_file(tmp_path):
    assert len(read_archive(save(tmp_path, "a.pgn", pgn_game(moves="") * 3)).games) == 3


def test_the_best_documented_copy_is_kept_in_either_order(tmp_path):
    copies = [pgn_game(), pgn_game(WhiteElo="2100")]
    for text in ("".join(copies), "".join(reversed(copies))):
        assert read_archive(save(tmp_path, "a.pgn", text)).games["white_rating"].tolist() == [2100]


def test_pgn_and_tables_join_into_one_list_of_players(tmp_path):
    earlier = save(tmp_path, "a.pgn", pgn_game(*CLEAN[0][1:3], Date="2023.05.06"))
    games = read_archive([earlier, INPUTS / "spreadsheet.csv"]).games
    assert len(games) == 5
    assert games["white"].dtype == games["black"].dtype
    assert len(games["white"].cat.categories) == 3


def test_files_of_several_layouts_keep_their_order(tmp_path):
    for number in range(6):
        table = f"white,black,result,{'round' if number % 2 else 'event'}\n{number},B,1,7\n"
        save(tmp_path, f"{number}.txt", table if number % 3 else pgn_game(number))
    assert "".join(read_archive(tmp_path / "*.txt").games["white"]) == "012345"


@pytest.mark.parametrize(
    ("columns", "options", "advice"),
    [
        ({"result": "*"}, {}, "1 unfinished.*--column result="),
        ({"variant": "atomic"}, {}, "--variant all"),
        ({}, {"since": 2020}, "--column date="),
    ],
)
def test_keeping_no_game_is_an_error(columns, options, advice):
    frame = pd.DataFrame([{"white": "A", "black": "B", "result": "1-0"} | columns])
    with pytest.raises(InputError, match=f"no game to keep.*{advice}"):
        read_archive(frame, ReadOptions(**options))


def test_byes_and_forfeits_are_kept_apart_from_games():
    frame = pd.DataFrame(
        {"white": ["A", "C", "E"], "black": ["B", "D", "BYE"], "result": ["1-0", "-/+", "1-0"]}
    )
    archive = read_archive(frame)
    assert archive.left_out == {"unplayed": 2}
    assert archive.games["black"].cat.categories.tolist() == ["A", "B"]
    assert archive.unplayed.set_index("player")["points"].to_dict() == {"C": 0, "D": 1, "E": 1}


def test_a_frame_is_left_as_it_was():
    frame = pd.DataFrame(
        {"white": ["A", "B"], "black": ["B", "bye"], "score": [1.0, 1], "white_elo": [5.0, 2000]}
    )
    before = frame.copy()
    read_archive(frame)
    pd.testing.assert_frame_equal(frame, before)


EVENTS = pd.DataFrame(
    [
        ("2019-12-31", "a", "Open", "", ""),
        ("2020-01-01", "b", "City BLITZ", "", ""),
        ("2020-06-30", "c", "Open", "Time forfeit", ""),
        ("2020-07-01", "d", "Cup", "adjudication", "Standard"),
        ("2020-07-02", "e", "Cup", "", "Fischer Random"),
        ("", "f", "Cup", "", ""),
    ],
    columns=["date", "white", "event", "termination", "variant"],
).assign(black="z", result="1-0")


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ({}, "abcdf"),
        ({"variants": ["all"]}, "abcdef"),
        ({"variants": ["chess960"]}, "e"),
        ({"since": 2020}, "bcd"),
        ({"until": "2020-06"}, "abc"),
        ({"since": "2020-06-30", "until": "2020-07-01"}, "cd"),
        ({"events": ["^op", "blitz"]}, "abc"),
        ({"exclude_events": "blitz"}, "acdf"),
        ({"exclude_terminations": ["time", "adjudicat"]}, "abf"),
    ],
)
def test_filters(options, kept):
    archive = read_archive(EVENTS, ReadOptions(**options))
    assert "".join(archive.games["white"]) == kept
    assert sum(archive.left_out.values()) == 6 - len(kept)


@pytest.mark.parametrize(
    "options",
    [
        {"events": ["("]},
        {"since": "March"},
        {"since": 2021, "until": 2020},
        {"encoding": "klingon"},
        {"date_format": "dd/mm/yyyy"},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        ReadOptions(**options)


NAMES = st.sampled_from(["Ann", " ann", "Bo", "Cy Li", "CYLI", "?", "NN", "bye", "", None])
SCORES = {"1-0": 1, "½-½": 0.5, "0-1": 0, "*": None, "+/-": None, "": None}


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.lists(st.tuples(NAMES, NAMES, st.sampled_from(list(SCORES))), max_size=12))
def test_every_record_is_a_game_or_has_a_reason(records):
    def player(name):
        key = (name or "").replace(" ", "").lower()
        return key if key in ("ann", "bo", "cyli") else None

    records = [*records, ("Ann", "Bo", "1-0")]
    plain = [(player(white), player(black), SCORES[result]) for white, black, result in records]
    archive = read_archive(pd.DataFrame(records, columns=["white", "black", "result"]))
    found = [(player(white), player(black), score) for _, white, black, score in rows(archive)]
    assert found == [game for game in plain if None not in game and game[0] != game[1]]
    assert len(found) + sum(archive.left_out.values()) == archive.records == len(records)
    players = {name for game in found for name in game[:2]}
    assert len(archive.games["white"].cat.categories) == len(players)


def test_a_report_follows_the_aliases_and_filters_throughout(tmp_path):
    players = [("Lee,A", "   2 w 1  0000 - H"), ("Li, Bo", "   1 b 0  0000 - Z")]
    lines = [f"001 {n:4}      {name:77}{cells}" for n, (name, cells) in enumerate(players, 1)]
    lines[0] += "     2 w +"
    lines[1] += "     1 b -"
    report = save(tmp_path, "club.trf", "042 2024/01/15\n" + "\n".join(lines))
    aliases = save(tmp_path, "aliases.csv", 'alias,player\n"Lee,A",Ann Lee\n')
    archive = read_archive(report, ReadOptions(aliases=aliases))
    assert rows(archive) == [("2024-01-15", "Ann Lee", "Li, Bo", 1)]
    assert archive.entrants["player"].tolist() == ["Ann Lee", "Li, Bo"]
    assert archive.unplayed.groupby("player")["points"].sum().to_dict() == {
        "Ann Lee": 1.5,
        "Li, Bo": 0,
    }
    other = save(tmp_path, "later.pgn", pgn_game(Date="2025.02.03"))
    later = read_archive([report, other], ReadOptions(since=2025))
    assert later.unplayed.empty and later.entrants.empty
