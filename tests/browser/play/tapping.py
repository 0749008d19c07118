"""Makes moves on the play page by taps alone, as a person would, and counts the taps."""

from typing import NamedTuple

from playwright.sync_api import expect

from tests.browser.pages import PHONE

TOUCH = {"viewport": PHONE, "has_touch": True, "is_mobile": True}

# Finds a point that a finger can reach on the first of some elements, scrolling as a person would.
# A browser bends a touch towards a small thing nearby, so a large one is tapped well clear of others.
_REACH = """async (elements) => {
  // A person would pause before the next tap. A test need not sit that out.
  const pauses = document.getAnimations().filter(({ onfinish }) => onfinish);
  for (const pause of pauses) pause.onfinish();
  const shares = [0.5, 0.35, 0.65, 0.2, 0.8, 0.1, 0.9];
  for (const element of elements) {
    const at = (x, y) => document.elementFromPoint(x, y)?.closest(".is-offered, button");
    element.scrollIntoView({ block: "nearest" });
    for (const scrolls of [false, true]) {
      if (scrolls) scrollBy(0, element.getBoundingClientRect().y - 120);
      const { x, y, width, height } = element.getBoundingClientRect();
      const reach = Math.min(width, height) > 48 ? 12 : 0;
      const around = [[0, 0], [reach, reach], [reach, -reach], [-reach, reach], [-reach, -reach]];
      const point = shares
        .flatMap((down) => shares.map((across) => [x + width * across, y + height * down]))
        .find(([x, y]) => around.every(([dx, dy]) => at(x + dx, y + dy) === element));
      if (point) return point;
    }
  }
  return null;
}"""

# Looks ahead with the composer's own reading of taps, for the one that leaves the fewest choices.
BEST_ON_BOARD = """async ({ offers, words, history, seats }) => {
  const { choicesOf } = await import("/static/compose/choices.js");
  const { TapReader } = await import("/static/compose/taps.js");
  const { targetsOn } = await import("/static/replay/targets.js");
  const targets = targetsOn(document.querySelector(".board"), seats);
  const all = choicesOf(offers);
  const reader = new TapReader(all, targets);
  const choices = history.reduce((left, index) => reader.narrow(left, targets[index]), all);
  const useful = targets
    .map((target, index) => ({ index, left: reader.narrow(choices, target) }))
    .filter(({ left }) => left.some((choice) => choice.words.join(" ") === words));
  return useful.sort((one, other) => one.left.length - other.left.length).map(({ index }) => index);
}"""


class Taps(NamedTuple):
    """`choosing` taps make the decision, of which `on_board` were on the board. The rest give chance."""

    choosing: int
    on_board: int
    chance: int


class Finger:
    gives_outcomes = False
    is_thrifty = False
    """Whether it takes a button that makes the whole move, even before trying the board."""

    def __init__(self, page, record, by="scribe"):
        self.page, self.record, self.by = page, record, by
        self.dock, self.count = page.locator(".dock"), 0
        self.seats, self.last_point = [seat["id"] for seat in record.get()["seats"]], None

    def ready(self):
        """Waits until the page asks what the server does, and gives those questions."""
        questions = self.record.get("/questions", self.by)
        self.page.wait_for_selector(f'.dock[data-state="asking"][data-length="{questions["length"]}"]')
        return questions

    def offers(self):
        questions = self.ready()
        lighter = questions["lighter"] if self.gives_outcomes else {"instead_of": [], "outcomes": []}
        return [one for one in questions["legal"] if one["verb"] not in lighter["instead_of"]] + lighter[
            "outcomes"
        ]

    def choose_level(self, name):
        self.ready()
        self.press("More")
        for label in ("How much to record", name):
            self.tap(self.page.get_by_role("dialog").get_by_role("button", name=label))
        self.gives_outcomes = name == "Outcomes"

    def give_standing(self, scores):
        """Steps each score to its figure, or types it where that is quicker. A digit counts as a tap."""
        self.ready()
        self.count = 0
        for seat, score in scores.items():
            box = self.dock.get_by_role("spinbutton", name=seat.title())
            if abs(change := score - int(box.input_value())) > 1 + len(str(score)):
                box.tap()
                self.page.keyboard.type(str(score))
                self.count += 1 + len(str(score))
            else:
                for _ in range(abs(change)):
                    self.press(f"{seat.title()}: one {'more' if change > 0 else 'fewer'}")
        with self.page.expect_response(lambda response: response.url.endswith("/entries")) as stored:
            self.tap(self.dock.locator(".standing .primary"))
        line = " ".join(f"{seat} {score}" for seat, score in scores.items())
        assert stored.value.json()["entries"][0]["line"] == f"set standing {line}"
        return Taps(self.count, 0, 0)

    def tap(self, locator):
        assert self._tries(locator), f"nothing to tap for {locator}"

    def press(self, label):
        button = self.dock.get_by_role("button", name=label, exact=True)
        expect(button).to_be_visible()
        self.tap(button)

    def make(self, action):
        """Makes a legal action, preferring the board, and waits until it is stored."""
        offers = [offer for offer in self.offers() if offer["seat"] == action.seat]
        offer = offer_for(offers, action)
        picked, self.count = action.args[len(offer["args"]) :], 0
        if (seat := self.dock.locator(f'[data-seat="{action.seat}"][aria-pressed="false"]')).count():
            self.tap(seat)
        with self.page.expect_response(lambda response: response.url.endswith("/entries")) as stored:
            on_board = self._choose(offers, " ".join([offer["verb"], *offer["args"]]), bool(picked))
            self._pick(offer.get("picks", ()), picked)
            if action.text:
                self.tap(self._word(action.text))
            choosing = self.count
            self._give(action.outcome)
        assert stored.value.status == 201, stored.value.text()
        entry = stored.value.json()["entries"][0]
        assert (entry["seat"], entry["verb"]) == (action.seat, action.verb)
        assert [*entry["args"]] == [*offer["args"], *entry["args"][len(offer["args"]) :]]
        assert sorted(entry["args"]) == sorted(action.args)
        assert not action.outcome or tuple(entry["outcome"]) == action.outcome
        return Taps(choosing, on_board, self.count - choosing)

    def _choose(self, offers, words, has_picks=False):
        history = []
        whole = self.dock.locator(f'[data-whole][data-says="{words}"]')
        targets = self.page.locator(".board [data-words]")
        while self._is_choosing() and not ((history or self.is_thrifty) and whole.count()):
            useful = self.page.evaluate(
                BEST_ON_BOARD, {"offers": offers, "words": words, "history": history, "seats": self.seats}
            )
            tapped = next((index for index in useful if self._tries(targets.nth(index))), None)
            if tapped is None:
                break
            history.append(tapped)
        while self._is_choosing():
            if whole.count():
                self.tap(whole.last if has_picks else whole)
                break
            self.tap(self._branch_towards(words))
        return len(history)

    def _branch_towards(self, words):
        branches = self.dock.locator("[data-says]:not([data-whole])")
        said = branches.evaluate_all("(keys) => keys.map((key) => key.dataset.says)")
        return branches.nth(next(i for i, some in enumerate(said) if _is_within(some.split(), words.split())))

    def _is_choosing(self):
        return self.page.locator('.dock[data-state="asking"] [data-says]').count() > 0

    def _pick(self, picks, words):
        labels = [pick["label"] for pick in picks] if len(picks) < 2 else ["Choose"]
        left = list(words)
        while (
            labels and self.page.locator('.dock[data-state="asking"] .gap-label', has_text=labels[0]).count()
        ):
            if left and (ending := self.dock.locator(f'[data-ends="{" ".join(sorted(words))}"]')).count():
                self.tap(ending)
            else:
                self.tap(self._word(left.pop(0)) if left else self.dock.locator("[data-onward]"))

    def _give(self, outcome):
        if outcome and set(outcome) == {"?"}:
            self.tap(self.dock.locator(f'[data-unseen="{len(outcome)}"]'))
        else:
            for word in outcome:
                self.tap(self._word(word))

    def _word(self, word):
        return self.dock.locator(f'[data-word="{word}"]')

    def _tries(self, locator):
        if point := locator.evaluate_all(_REACH):
            self.page.touchscreen.tap(*point)
            self.count, self.last_point = self.count + 1, point
        return bool(point)


def offer_for(offers, action):
    def fits(offer):
        args, among = (
            tuple(offer["args"]),
            {word for pick in offer.get("picks", ()) for word in pick["among"]},
        )
        rest = action.args[len(args) :]
        return offer["verb"] == action.verb and action.args[: len(args)] == args and among.issuperset(rest)

    fitting = [offer for offer in offers if fits(offer)]
    assert fitting, f"{action} is not offered"
    return max(fitting, key=lambda offer: len(offer["args"]))


def _is_within(some, words):
    rest = iter(words)
    return all(word in rest for word in some)
