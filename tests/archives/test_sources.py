import bz2
import gzip
import io
import zipfile

import pyarrow as pa
import pytest
from game_files import CLEAN, INPUTS, pgn_game, rows, save

from halfpoint.archives import sources
from halfpoint.archives.read import read_archive
from halfpoint.errors import InputError


def zipped(data, name):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as bundle:
        bundle.writestr(f"./export/{name}", data)
        bundle.writestr(f"__MACOSX/._{name}", b"\0")
        bundle.writestr("readme.txt", "Our games")
    return packed.getvalue()


PACKERS = {
    "gz": lambda data, name: gzip.compress(data),
    "bz2": lambda data, name: bz2.compress(data),
    "zst": lambda data, name: pa.compress(data, "zstd", asbytes=True),
    "zip": zipped,
}


@pytest.mark.parametrize("name", ["latin1.pgn", "clean.csv"])
@pytest.mark.parametrize("ending", PACKERS)
def test_a_packed_file_is_read_whole_or_refused(tmp_path, name, ending):
    packed = PACKERS[ending]((INPUTS / name).read_bytes(), name)
    assert rows(read_archive(save(tmp_path, f"{name}.{ending.upper()}", packed))) == CLEAN
    for kept in (10, len(packed) // 2, len(packed) - 1):
        with pytest.raises(InputError, match="damaged or cut short"):
            read_archive(save(tmp_path, f"{name}.{ending}", packed[:kept]))


@pytest.mark.parametrize("ending", ["gz", "bz2", "zst"])
def test_packed_files_joined_end_to_end(tmp_path, ending):
    packed = b"".join(PACKERS[ending](pgn_game(name).encode(), "") for name in "XY")
    assert len(read_archive(save(tmp_path, f"a.pgn.{ending}", packed)).games) == 2


def test_folders_and_globs(tmp_path):
    (tmp_path / "old").mkdir()
    for name in ("b.pgn", "old/c.pgn", "a [1].pgn", ".hidden.pgn", "~$lock.xlsx", "notes.md"):
        save(tmp_path, name, pgn_game(white=name))
    for source, found in [
        (tmp_path, ["a [1].pgn", "b.pgn", "old/c.pgn"]),
        (f"{tmp_path}/*.pgn", ["a [1].pgn", "b.pgn"]),
        (tmp_path / "a [1].pgn", ["a [1].pgn"]),
    ]:
        assert read_archive(source).games["white"].tolist() == found


@pytest.mark.parametrize("name", ["latin1.pgn", "spreadsheet.csv"])
def test_an_unknown_ending_is_read_by_its_content(tmp_path, name):
    assert rows(read_archive(save(tmp_path, "games.txt", (INPUTS / name).read_bytes()))) == CLEAN


def test_nothing_to_read(tmp_path):
    for source, message in [(tmp_path / "a.pgn", "no such file"), (tmp_path, "holds no file")]:
        with pytest.raises(InputError, match=message):
            read_archive(source)


def test_a_table_that_unpacks_beyond_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "MAX_TABLE_BYTES", 1000)
    with pytest.raises(InputError, match="the limit for a table"):
        read_archive(save(tmp_path, "a.csv.gz", gzip.compress(b"a,b\n" * 1000)))
