import shutil
from contextlib import contextmanager

import numpy as np
import pandas as pd
import pytest
from lists.clubs import CLUB, table, untuned
from playwright.sync_api import expect, sync_playwright

from halfpoint.api import InputError, write_page

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
AWKWARD = [
    "</script><b>bold</b>",
    "<img src=x onerror=\"document.title='run'\">",
    "{{ 7 * 7 }} & co",
    "Ó'Néill #1 100%",
]


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("no chromium on PATH to open the page in")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def opened(browser, tmp_path):
    @contextmanager
    def open_page(ratings, width=1200, **settings):
        path, faults, requests = tmp_path / "list.html", [], []
        write_page(ratings, path, **settings)
        with browser.new_context(offline=True, viewport={"width": width, "height": 800}) as context:
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda message: faults.append(message.text))
            page.on("request", lambda request: requests.append(request.url))
            page.goto(path.as_uri())
            yield page
        assert not faults
        assert set(requests) == {path.as_uri()}

    return open_page


def names(page):
    return page.locator("#list tbody a").all_text_contents()


def test_the_page_shows_the_list_and_each_players_history(opened):
    ratings = untuned(CLUB / "games.csv")
    with opened(ratings, history=ratings.history(smooth=True)) as page:
        active = ratings.table[~ratings.table["inactive"]]
        assert names(page) == active["player"].tolist()
        shown = page.locator("#list td.rating").all_text_contents()
        assert shown == [f"{rating:.0f}" for rating in active["rating"]]
        page.fill("#search", "haw")
        assert names(page) == ["Hawthorn"]
        page.click("#list td.rating")
        expect(page.locator("#name")).to_have_text("Hawthorn")
        history = ratings.history(smooth=True).query("player == 'Hawthorn'")
        for line, column in (("listed", "rating"), ("smoothed", "smoothed_rating")):
            dots = page.locator(f"#chart .{line} .dot").all_text_contents()
            assert dots == [f"{p}: {r:.0f}" for p, r in history[["period", column]].to_numpy()]
        band, line = (page.locator(f"#chart .listed .{x}").bounding_box() for x in ("band", "line"))
        assert band["height"] > line["height"] + 50
        page.reload()
        expect(page.locator("#name")).to_have_text("Hawthorn")


def test_names_stay_text(opened):
    ratings = untuned(table((1, *AWKWARD[:2], 1), (1, *AWKWARD[2:], 0.5)), "elo")
    with opened(ratings, width=380, title="<i>Club</i>") as page:
        assert sorted(names(page)) == sorted(AWKWARD)
        for name in AWKWARD:
            page.locator("#list").get_by_text(name, exact=True).click()
            expect(page.locator("#name")).to_have_text(name)
        assert page.title() == "<i>Club</i>, period 1"
        assert page.locator("b, i, img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 380
        expect(page.locator("#pools")).to_be_visible()
        page.fill("#search", "neill")
        assert names(page) == AWKWARD[3:]


def test_ten_thousand_players_are_drawn_a_hundred_at_a_time(opened):
    number = np.arange(10_000)
    white, black = (np.char.mod("Player %05d", n) for n in (number, (number + 1) % 10_000))
    games = pd.DataFrame({"period": number // 500, "white": white, "black": black, "score": 1})
    with opened(untuned(games, "iccf")) as page:
        assert len(names(page)) == 100
        expect(page.locator("#count")).to_have_text("6,501 of 10,000 players")
        page.check("#inactive")
        page.click("#more")
        assert len(names(page)) == 200
        page.uncheck("#inactive")
        page.fill("#search", "00017")
        assert names(page) == ["Player 00017"]
        assert "inactive" in page.locator("#list .mark").all_text_contents()


def test_a_list_that_the_minimum_empties_still_opens(opened):
    with opened(untuned(table((1, "A", "B", 1)), "iccf", min_games=5)) as page:
        expect(page.locator("#count")).to_have_text("0 of 0 players")


def test_a_page_is_never_written_over_a_table(tmp_path):
    with pytest.raises(InputError, match=r"ends in \.html"):
        write_page(untuned(table((1, "A", "B", 1)), "iccf"), tmp_path / "games.csv")
