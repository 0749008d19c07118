"""Firefox and WebKit under WebDriver, from TABLESCRIBE_ENGINES. Each keeps its files and log in `folder`."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver


class Firefox(webdriver.Firefox):
    def resize(self, width, height):
        """Its window is never under 500 pixels wide, but the viewport may be."""
        viewport = {"width": width, "height": height}
        self.browsing_context.set_viewport(context=self.current_window_handle, viewport=viewport)


class WebKit(webdriver.WebKitGTK):
    def resize(self, width, height):
        """Its toolbar keeps the window about 450 pixels wide at least, which is the largest of phones."""
        self.set_window_size(width, height)


@contextmanager
def firefox(folder):
    # With the driver named, Selenium downloads nothing.
    service = webdriver.FirefoxService(_program("geckodriver"), **_process(folder))
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = _program("firefox"), True
    options.add_argument("--headless")
    with Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit(folder):
    path = _program("WebKitWebDriver")
    with _display() as display:
        service = webdriver.WebKitGTKService(path, **_process(folder, DISPLAY=display, GDK_BACKEND="x11"))
        with WebKit(service=service) as driver:
            yield driver


def _program(name):
    """Not from PATH, where a desktop's own Firefox may be a snap that cannot be driven so."""
    found = shutil.which(name, path=os.environ.get("TABLESCRIBE_ENGINES", ""))
    return found or pytest.skip(f"{name} is not in TABLESCRIBE_ENGINES. See docs/web.md.")


def _process(folder, **environment):
    return {"log_output": str(folder / "driver.log"), "env": os.environ | environment | {"HOME": str(folder)}}


@contextmanager
def _display():
    """WebKitGTK cannot do without one. Xvfb finds a free number, and prints it once it is ready."""
    path = shutil.which("Xvfb") or pytest.skip("Xvfb is not installed.")
    command = [path, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1600x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()
