import io
import subprocess
import sys
import threading

import chess.pgn
import numpy as np
import pandas as pd
import pytest
from game_files import CLEAN, INPUTS, pgn_cells, pgn_game, rows, save
from hypothesis import given, settings
from hypothesis import strategies as st

from halfpoint.archives import pgn
from halfpoint.archives.options import ReadOptions
from halfpoint.archives.read import read_archive
from halfpoint.archives.sources import Document
from halfpoint.errors import InputError

SAMPLE = (INPUTS / "brackets_in_comments.pgn").read_bytes()


def scan(data, block=1 << 20):
    """The games' cells as lists, or the message that refuses them."""
    blocks = (data[at : at + block] for at in range(0, len(data), block))
    try:
        return pgn_cells(Document("f", ".pgn", blocks)).frame.to_csv()
    except InputError as error:
        return str(error)


@pytest.fixture
def read(tmp_path):
    return lambda text, **options: read_archive(
        save(tmp_path, "games.pgn", text), ReadOptions(**options)
    )


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("block", [1, 7, 100])
def test_neither_blocks_nor_line_ends_change_the_games(line_end, block, monkeypatch):
    whole = scan(SAMPLE)
    monkeypatch.setattr(pgn, "BATCH_GAMES", 2)
    assert scan(SAMPLE.replace(b"\n", line_end), block) == whole
    assert whole.count("Club") == 4


@pytest.mark.parametrize("block", [1, 7, 1 << 20])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_tag_may_spread_over_lines(block, line_end):
    spread = pgn_game().replace('[White "Ann"]', '[\n\tWhite\n"Ann"\n]') * 2
    plain = (pgn_game() + "\n" * 3) * 2  # the second game starts on the same line
    assert scan(spread.replace("\n", line_end).encode(), block) == scan(plain.encode())


def test_damaged_files_read_alike_compiled_and_interpreted(monkeypatch):
    rng = np.random.default_rng(0)
    marks = np.frombuffer(b'[]{}()"\\;%*-\r\n 012\xff', np.uint8)
    damaged = np.tile(np.frombuffer(SAMPLE, np.uint8), (80, 1))
    for data in damaged:
        data[rng.integers(len(data), size=3)] = rng.choice(marks, 3)
    interpreted = [scan(data.tobytes()) for data in damaged]
    monkeypatch.setattr(pgn, "COMPILE_ABOVE_BYTES", 0)
    assert [scan(data.tobytes(), 200) for data in damaged] == interpreted
    assert 10 < sum(text.startswith("f, line") for text in interpreted) < 70


@pytest.mark.parametrize(
    "moves",
    [
        "1.e4 e5 2.Nf3 Nc6 3.Bc4 Nf6 4.0-0 Nxe4",
        "1. e4! {best} 1... e5 $1 (1... c5 (1... e6) 2. c3)\n2. Nf3 Nc6 3. Bc4 Nf6 4. O-O Ne4+",
        "1. e4 e5 ; Qh5\n2. Nf3 {[%clk 0:01:00] 0-1} Nc6 3. Bc4 Nf6 4. O-O Nxe4",
    ],
)
def test_notes_and_layout_do_not_make_a_new_game(read, moves):
    plain = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. O-O Nxe4"
    assert read(pgn_game(moves=plain) + pgn_game(moves=moves)).left_out == {"duplicate": 1}


def test_only_a_short_game_is_played_again_at_another_time_or_link(read):
    long = "1. Nf3 Nf6 2. Ng1 Ng8 " * 9
    for tag, values in [
        ("UTCTime", ["10:00:00", "10:05:00"]),
        ("Link", ["http://a/b", "http://a/c"]),
    ]:
        for moves, games in [("1. e4 e5", 2), (long, 1)]:
            copies = [pgn_game(moves=moves, **{tag: value}) for value in values]
            assert len(read("".join(copies) + pgn_game(moves=moves)).games) == games


def test_a_book_position_is_standard_chess(read):
    position = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"
    assert read(pgn_game(FEN=position)).games["variant"].tolist() == ["standard"]


def test_a_club_file_is_read_without_loading_the_compiler():
    script = (
        "import sys; from halfpoint.archives.read import read_archive; "
        "read_archive(sys.argv[1]); sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, INPUTS / "latin1.pgn"], check=True)


def test_a_refusal_leaves_no_thread_behind(read):
    threads = threading.active_count()
    with pytest.raises(InputError) as refusal:
        read(pgn_game() + '[White "\n' + pgn_game())
    assert refusal.traceback and threading.active_count() == threads


def test_the_order_of_moves_makes_a_new_game(read):
    assert len(read(pgn_game(moves="1. e4 e6 2. d4") + pgn_game(moves="1. d4 e6 2. e4")).games) == 2


def test_a_file_cut_inside_its_last_game_is_refused():
    first, last = pgn_game(), pgn_game("Cy", "Di", "1/2-1/2")
    for kept in range(1, len(last.rstrip()) - len("/2")):
        assert scan((first + last[:kept]).encode()).startswith("f, line"), last[:kept]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (pgn_game("Cy").replace('"Cy"]', '"Cy'), "line 3: a tag is broken"),
        (pgn_game("Cy").replace('"Cy"', "Cy"), "line 3: a tag is broken"),
        (pgn_game(white='A"]\n[White "B'), "line 4: a game has a second White"),
        (pgn_game(moves="1. e4 {") + pgn_game(moves="1. d4 {good}"), "line 7: a comment opens"),
        (pgn_game(Site="x" * 70_000), "line 5: a tag is longer than the limit"),
        (pgn_game("x" * 256), "line 1: .* limit of 255 characters"),
        ("<html>Not found</html>", "holds no PGN game"),
        ("", "holds no PGN game"),
    ],
    ids=range(8),
)
def test_malformed_files(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("limit", "text", "message"),
    [
        ("MAX_GAME_BYTES", pgn_game() + "x" * 99, "a game, comment or line is longer"),
        ("MAX_GAMES", pgn_game() * 51, "over the limit of 50 games"),
    ],
    ids=["line", "games"],
)
def test_limits(read, monkeypatch, limit, text, message):
    monkeypatch.setattr(pgn, limit, 50)
    with pytest.raises(InputError, match=message):
        read(text)


def test_the_result_after_the_moves_fills_in_for_the_tag_but_may_not_contradict_it(read):
    game = pgn_game(result="0-1")
    assert read(game.replace('"0-1"', '"*"')).games["score"].tolist() == [0]
    assert read(game.replace('"0-1"', '"1-0"') + game).left_out == {"two different results": 1}


def test_defaults_are_unplayed_but_losses_on_time_are_games(read):
    endings = [
        ("Default", ""),
        ("Abandoned", ""),
        ("Abandoned", "1. e4"),
        ("Time forfeit", "1. d4"),
    ]
    archive = read("".join(pgn_game(moves=moves, Termination=why) for why, moves in endings))
    assert archive.games["termination"].tolist() == ["Abandoned", "Time forfeit"]
    assert archive.left_out == {"unplayed": 2}


def test_quotes_in_tags():
    events = read_archive(INPUTS / "quotes_in_tags.pgn").games["event"].tolist()
    assert events == ["Blitz 3'+2\"", '7th "Harbour" Open', "Open [B]", "Club"]


def test_encodings(read):
    assert rows(read(SAMPLE.decode().encode("utf-16"))) == CLEAN
    assert rows(read(pgn_game("Таль").encode("cp1251"), encoding="cp1251"))[0][1] == "Таль"
    with pytest.raises(InputError, match="can't be read as text"):
        read(pgn_game("Ján").encode("latin-1"), encoding="utf-8")


def test_another_tag_can_stand_for_a_column(read):
    game = pgn_game(EventDate="2020.05.06")
    assert rows(read(game, columns={"date": "EventDate"}))[0][0] == "2020-05-06"
    with pytest.raises(InputError, match="has the tag 'Evendate'"):
        read(game, columns={"date": "Evendate"})


def test_ratings_that_are_no_ratings_are_missing(read):
    tags = ["2690", "?", "2690:2222", "0", "", "1500?"]
    games = read("".join(pgn_game(WhiteElo=elo, Round=n) for n, elo in enumerate(tags))).games
    assert games["white_rating"].fillna(0).tolist() == [2690, 0, 0, 0, 0, 1500]


TEXT = st.text("abcXY ,.'[]{}();%*-012éЖ", min_size=1, max_size=12).map(lambda text: f"p{text}p")
GAME = st.tuples(
    TEXT, TEXT, st.sampled_from(["1-0", "0-1", "1/2-1/2", "*"]), st.lists(TEXT, max_size=4)
)


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(st.lists(GAME, min_size=1, max_size=4), st.sampled_from([None, 20]))
def test_what_python_chess_writes_is_read_back(games, columns):
    texts = []
    for white, black, result, comments in games:
        node = game = chess.pgn.Game({"White": white, "Black": black, "Result": result})
        for comment in comments:
            best, other, *_ = node.board().legal_moves
            node, _ = node.add_variation(best, comment=comment), node.add_variation(other)
        texts.append(game.accept(chess.pgn.StringExporter(columns=columns)))
    found = pd.read_csv(io.StringIO(scan("\n\n".join(texts).encode())))
    assert found[["white", "black", "score"]].to_numpy().tolist() == [[*g[:3]] for g in games]
    assert (found["moves"] != 0).tolist() == [bool(game[3]) for game in games]
