"""Real pages in the system's Chromium, against the shared `server`."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import DESKTOP, INSECURE_HOST

# The headless shell is the same engine with no window round it, and does half the work.
CHROMIUM_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
# This list takes the place of Playwright's, so it begins with those of its own that matter here.
UNWANTED_FEATURES = (
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,ThirdPartyStoragePartitioning",
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,MediaRouter,OptimizationHints,Translate",
    # Each would start another renderer for every window, or for every page that is opened.
    "InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup,WebUIReloadButton",
    "ProactivelySwapBrowsingInstance,RenderDocument,SpareRendererForSitePerProcess",
)
PATIENCE_MILLISECONDS = 20_000

expect.set_options(timeout=PATIENCE_MILLISECONDS)


@pytest.fixture(scope="package")
def browser():
    """Closed before other packages run, since Playwright keeps an event loop on this thread."""
    path = os.environ.get("TABLESCRIBE_CHROMIUM") or next(
        filter(None, map(shutil.which, CHROMIUM_NAMES)), None
    )
    if not path:
        pytest.skip("Chromium is not on PATH. Install it, or name it in TABLESCRIBE_CHROMIUM.")
    with sync_playwright() as playwright:
        arguments = [f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1", "--no-proxy-server"]
        arguments.append(f"--disable-features={','.join(UNWANTED_FEATURES)}")
        browser = playwright.chromium.launch(executable_path=path, args=arguments)
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser, server):
    """Opens a page in a browser of its own, with Playwright's context options. Any page error fails."""
    contexts, errors = [], []

    def note_console_error(message):
        # Chromium logs every refused request, which the page may well have expected.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            errors.append(message.text)

    def new_page(**options):
        defaults = {"base_url": server.url, "viewport": DESKTOP, "reduced_motion": "reduce"}
        context = browser.new_context(**defaults | options)
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        context.on("weberror", lambda error: errors.append(error.error.stack or error.error.message))
        context.on("console", note_console_error)
        contexts.append(context)
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()
