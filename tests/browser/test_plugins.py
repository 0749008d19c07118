"""A plugin's board is data, drawn by our renderer; and its records' pages outlive it."""

import pytest
from playwright.sync_api import expect

import tablescribe
from tests.browser.pages import PHONE, assert_accessible, visit
from tests.browser.play.tapping import TOUCH
from tests.callers import ADMIN_KEY
from tests.plugins.installing import SEATS, install_roam, on_the_path
from tests.plugins.legacy import stored_with_roam
from tests.plugins.roam.boards import BOARDS, MARKUP, spaces
from tests.servers import serving


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return install_roam(tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="module")
def server(site):
    with serving(f"sqlite:///{site / 'db.sqlite3'}", PYTHONPATH=str(site)) as server:
        yield server


def roam(server, board):
    return server.api.create(game="roam", seats=SEATS, options={"board": board})


def centres(page):
    """Of each space, by its zone."""
    return page.locator(".part [data-zone]").evaluate_all(
        """(zones) => Object.fromEntries(zones.map((zone) => {
          const { x, y, width, height } = zone.querySelector("[data-outline]").getBoundingClientRect();
          return [zone.dataset.zone, [Math.round(x + width / 2), Math.round(y + height / 2)]];
        }))"""
    )


@pytest.mark.parametrize("kind", BOARDS)
def test_each_kind_of_board_has_every_space_apart_and_shows_the_last_move(page, server, kind):
    record = roam(server, kind)
    move = record.get("/questions", "white")["legal"][0]
    record.enter(move["line"])
    visit(page, f"/records/{record.id}?at=1#token={record.tokens['white']}")

    for size in (page.viewport_size, PHONE):
        page.set_viewport_size(size)
        expect(page.locator(f"svg.board[viewBox^='0 0 {400 if size == PHONE else 1000} ']")).to_be_visible()
        drawn, mat = centres(page), page.locator(".mat").bounding_box()
        assert sorted(drawn) == sorted(spaces(BOARDS[kind]))
        assert len(set(map(tuple, drawn.values()))) == len(drawn)
        assert all(
            0 < x - mat["x"] < mat["width"] and 0 < y - mat["y"] < mat["height"] for x, y in drawn.values()
        )
    expect(page.locator(f'.token.is-changed[data-in="{move["args"][1]}"]')).to_have_count(1)
    expect(page.locator(".board-mark")).to_have_count(1)


def test_a_grid_lies_as_declared_with_piles_beside_it(page, server):
    record = roam(server, "chequered")
    visit(page, record.page("white"))
    expect(page.locator('[data-in="e8"]')).to_contain_text("♚")
    (left, bottom), (right, top) = centres(page)["a1"], centres(page)["h8"]
    assert right - left == pytest.approx(bottom - top, abs=2) and right > left
    expect(page.locator('[data-zone="deck"]')).to_contain_text("face down · 0")
    expect(page.locator('[data-zone="undeclared"]')).to_contain_text("Joker")
    expect(page.locator('[data-colour="white"] [data-zone="white-hand"]')).to_contain_text("White Secret")
    expect(page.locator('[data-in="black-hand"]')).to_contain_text("?")
    assert_accessible(page)


def test_a_plugins_text_stays_text(page, server):
    visit(page, roam(server, "squares").page())
    expect(page.locator('[data-zone="hall"] .caption')).to_contain_text(MARKUP[:12])
    expect(page.locator("svg.board :is(img, image, script)")).to_have_count(0)


@pytest.mark.parametrize(("kind", "start", "end"), [("chequered", "g1", "f3"), ("lines", "s1", "q16")])
def test_a_move_on_a_grid_is_two_taps(new_page, server, kind, start, end):
    record = roam(server, kind)
    page = visit(new_page(**TOUCH), f"/records/{record.id}/play#token={record.tokens['white']}")
    page.locator(f'.is-offered[data-in="{start}"]').tap()
    page.locator(f'.is-offered[data-zone="{end}"]').tap()
    expect(page.locator(f'[data-in="{end}"]')).to_have_count(1)
    assert [entry["line"] for entry in record.get("/entries")["entries"]] == [f"white move {start} {end}"]


def test_the_new_page_offers_an_installed_plugin(page, server):
    visit(page, f"/new#key={ADMIN_KEY}")
    page.get_by_text("Roam", exact=True).click()
    page.get_by_role("button", name="Start").click()
    page.wait_for_url("**/records/**")


def test_the_desk_a_lesson_and_the_offline_file_draw_the_board(page, server, tmp_path):
    club = stored_with_roam(server.api)
    visit(page, f"/records/{club.disputed.id}/disputes/1#token={club.disputed.tokens['scribe']}")
    expect(page.locator('[data-part="chequered"]').first).to_be_visible()
    visit(page, club.lesson.urls["learn"])
    expect(page.locator('[data-part="squares"]')).to_be_visible()
    (tmp_path / "a.html").write_text(club.finished.export(query="?format=html"), encoding="utf-8")
    page.goto((tmp_path / "a.html").as_uri())
    expect(page.locator('[data-part="squares"]')).to_be_visible()


def test_the_pages_open_once_the_plugin_is_gone(new_page, site, api, database_url):
    with on_the_path(site):
        club = stored_with_roam(api)
    with serving(database_url) as without:
        page, record = new_page(base_url=without.url), club.disputed
        for path, shown in {
            "?at=1": '[data-in="h4"]',
            "/scoreboard": "text=Ada",
            "/disputes/1": "text=Any space will do.",
            "/proof": "main h2",
            "/play": "text=Install roam-game 2.5",
            "/audit": "text=Install roam-game 2.5",
        }.items():
            visit(page, f"/records/{record.id}{path}#token={record.tokens['scribe']}")
            expect(page.locator(shown).first).to_be_visible()
        visit(page, f"/lessons/{club.lesson.id}#token={club.lesson.tokens['learn']}")
        expect(page.get_by_text("here is the answer")).to_be_visible()


def test_a_notebook_draws_each_view_on_its_own_board_with_only_its_secrets(page, site):
    with on_the_path(site):
        game = tablescribe.new("roam")
        shown = [game, game.view("white"), tablescribe.new("hammer-of-the-scots", seed=1).view("england")]
        page.set_content("".join(one._repr_html_() for one in shown))
    public, white, england = (page.frame_locator("iframe").nth(index) for index in range(3))
    expect(public.locator('[data-in="e8"]')).to_contain_text("♚")
    expect(public.locator("figcaption")).to_have_text("Waiting for white: Move a piece.")
    expect(public.locator('[data-in="white-hand"]')).to_contain_text("?")
    expect(white.locator('[data-in="white-hand"]')).to_contain_text("White Secret")
    expect(white.locator('[data-in="black-hand"]')).to_contain_text("?")
    page.locator("iframe").last.scroll_into_view_if_needed()
    expect(england.locator('svg[data-game="hammer-of-the-scots"] [data-zone="fife"]')).to_be_visible()
    expect(england.locator(".generic")).to_have_count(0)
