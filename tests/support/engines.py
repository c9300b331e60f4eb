"""Firefox and WebKit, driven by Selenium: Playwright drives only its own builds of them."""

import os
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.programs import find_program

# A live page is redrawn under the driver's hands, so a step is tried until it holds.
NOT_YET = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)
# The drivers disagree on what an element's text is, so the page is asked.
SHOWING = """return [...document.querySelectorAll(arguments[0])].filter(
    (each) => each.getClientRects().length && each.innerText.toLowerCase().includes(arguments[1]))"""


def firefox(display):
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = os.path.realpath(find_program("firefox"))
    options.set_preference("ui.prefersReducedMotion", 1)
    return webdriver.Firefox(options, webdriver.FirefoxService(find_program("geckodriver")))


def webkit(display):
    environment = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(find_program("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(service=service)


@contextmanager
def virtual_display():
    """WebKit has no headless mode."""
    command = [find_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


class Device:
    """One browser, with its own cookies."""

    def __init__(self, driver):
        self.driver = driver

    def until(self, holds, what):
        return WebDriverWait(self.driver, 20, 0.1, NOT_YET).until(lambda _: holds(), f"Waited for {what}")

    def showing(self, selector, words=""):
        return self.driver.execute_script(SHOWING, selector, words.lower())

    def sees(self, selector, words=""):
        return self.until(lambda: self.showing(selector, words), f"{selector} to show “{words}”")[0]

    def taps(self, selector, words=""):
        self.until(
            lambda: any(each.click() is None for each in self.showing(selector, words)[:1]),
            f"{selector} “{words}” to take a tap",
        )

    def types(self, selector, keys):
        self.sees(selector).send_keys(keys)

    def text_of(self, selector):
        """In sight or not."""
        return self.driver.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)", selector
        )
