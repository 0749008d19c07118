"""On the narrowest phone, no word is broken to make room."""

from tests.browser.pages import assert_accessible, visit

NARROWEST = {"width": 320, "height": 568}
_BROKEN_WORDS = """(element) => {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const [range, broken] = [new Range(), []];
  while (texts.nextNode())
    for (const { 0: word, index } of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + word.length);
      if (range.getClientRects().length > 1) broken.push(word);
    }
  return broken;
}"""


def test_the_scores_of_a_game_with_many_tracks_leave_room_for_the_names(new_page, server):
    seats = [{"id": "blue", "player": "Ada"}, {"id": "red", "player": "Bea"}]
    record = server.api.create(game="ortus-regni", seats=seats, options={"variant": "winchester"})
    page = visit(new_page(viewport=NARROWEST), record.page())
    page.locator(".score-line").click()
    assert page.locator("dialog").evaluate(_BROKEN_WORDS) == []
    assert_accessible(page)


def test_a_heading_is_not_squeezed_by_its_button(new_page):
    page = visit(new_page(viewport=NARROWEST), "/leaderboards")
    assert page.locator(".page-head").evaluate(_BROKEN_WORDS) == []
