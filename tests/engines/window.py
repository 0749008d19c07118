"""What a person does in a browser under WebDriver, which by itself waits for nothing."""

from selenium import common
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from tests.backends import eventually

# A page may be replaced, or a part of it drawn again, in the middle of a look.
PASSING = (
    common.ElementClickInterceptedException,
    common.JavascriptException,
    common.NoSuchFrameException,
    common.StaleElementReferenceException,
)

_SHOWN = """const [selector, text] = arguments;
const shown = [...document.querySelectorAll(selector)].filter(
  (one) => one.getClientRects().length && `${one.ariaLabel} ${one.textContent}`.includes(text));"""

# The first that a finger can reach, once the page has stopped guarding against a double tap.
_REACH = """if (document.querySelector("main[aria-busy], .tap-shield, .is-resting")) return null;
// WebKit's driver cannot click a drawing's group, only a shape in it.
const parts = shown.flatMap((one) => (one.matches("g") ? [...one.querySelectorAll(":not(g)")] : one));
for (const block of ["nearest", "center", "start"]) {
  for (const part of parts) {
    part.scrollIntoView({ block, behavior: "instant" });
    const { x, y, width, height } = part.getBoundingClientRect();
    if (part.contains(document.elementFromPoint(x + width / 2, y + height / 2))) return part;
  }
}"""


class Window:
    """An element is named by a CSS selector, and by some of its text or label."""

    def __init__(self, driver, site):
        self.driver, self.site, self.run = driver, site, driver.execute_script

    def visit(self, address):
        # An address that differs only after its # would load nothing.
        self.driver.get("about:blank")
        self.driver.get(self.site + address.removeprefix(self.site))
        self.find("main:not([aria-busy])")
        assert self.run("return isSecureContext") is False

    def find(self, selector, text=""):
        return self.until(lambda: self.run(f"{_SHOWN} return shown[0]", selector, text), selector, text)

    def count(self, selector, text=""):
        return self.run(f"{_SHOWN} return shown.length", selector, text)

    def tap(self, selector, text=""):
        def tapped():
            if element := self.run(_SHOWN + _REACH, selector, text):
                element.click()
            return element

        self.until(tapped, selector, text)

    def press(self, label):
        self.tap("button, a", label)

    def choose(self, selector, value):
        self.until(lambda: Select(self.find(selector)).select_by_value(value) or True, selector, value)

    def type(self, selector, *keys):
        self.find(selector).send_keys(*keys)

    def attach(self, path):
        self.driver.find_element(By.CSS_SELECTOR, "input[type=file]").send_keys(str(path))

    def picture(self, selector):
        return self.until(lambda: self.find(selector).screenshot_as_png, selector)

    def faults(self):
        """What `watch.js` has kept since this was last asked."""
        return self.run("const { faults } = localStorage; delete localStorage.faults; return faults") or ""

    def until(self, attempt, *wanted):
        """Repeats `attempt` until it gives something true. `wanted` is only for the failure's message."""
        try:
            return eventually(attempt, *PASSING)
        except AssertionError:
            page = self.run("return document.body.innerText")
            raise AssertionError(
                f"Waited in vain {wanted} at {self.driver.current_url}, which says:\n{page}"
            ) from None
