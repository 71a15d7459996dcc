import pytest
from game_files import save

from halfpoint.archives.ratings import read_ratings
from halfpoint.errors import InputError


@pytest.fixture
def read(tmp_path):
    return lambda text: read_ratings(save(tmp_path, "start.csv", text))


@pytest.mark.parametrize(
    "rating", ["1980", "1980,0", "1.980", "1,980", "1 980", "1.980,00", "1.980E+03", "1980P12"]
)
def test_spellings_of_a_rating(read, rating):
    listed = read(f"Name;Elo;RD\nAnn;{rating};80,5\n")
    assert listed.to_dict("records") == [{"player": "Ann", "rating": 1980, "rd": 80.5}]


def test_the_unrated_and_totals_are_not_listed(read):
    listed = read("player,rating\n007,1500\nBo,0\nCy,\nDi,unrated\n007,1500\nTotal,3000\n")
    assert listed["player"].tolist() == ["007"]
    assert listed["rd"].isna().all()


def test_namesakes_are_told_apart_by_id(read):
    assert read("name,rating,id\nLi,1500,1\nLi,1600,2\n")["player"].tolist() == ["Li (1)", "Li (2)"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("player,rating\nAnn,1500\nANN,1600\n", "line 3: 'ANN' is already listed"),
        ("player,rating\nAnn,15OO\n", "line 2: '15OO' is not a number"),
        ("player,rating\nAnn,150000\n", "too large"),
        ("player,rating,rd\nAnn,1500,0\n", "is not an RD"),
        ("player,points\nAnn,3\n", "no column for 'rating'"),
        ("player,rating\n", "holds no rating"),
    ],
)
def test_faulty_lists(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)
