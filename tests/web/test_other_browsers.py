"""A whole game in WebKit, the engine of every iPad browser, and in Firefox."""

import json
import os
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.processes import free_port, program, wait_for
from tests.web.deals import QUICK_WIN

PREPARE = """
    const send = window.fetch, deals = JSON.parse(arguments[0]);
    window.fetch = (url, request) => {
        if (!String(url).endsWith("/v1/games")) return send(url, request);
        const body = JSON.stringify({ ...JSON.parse(request.body), deals });
        return send(url, { ...request, body });
    };
    window.faults = [];
    addEventListener("error", ({ message }) => faults.push(message));
    addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
    addEventListener("click", ({ timeStamp }) => (window.tappedAt = timeStamp), true);
"""

# Once nothing is in flight, and the last tap is too long ago for this one to be its double.
READY_FOR_A_TAP = """
    const control = document.querySelector(arguments[0]);
    const inFlight = document.getAnimations().some((motion) =>
        motion.playState === "running" && motion.effect.getTiming().iterations === 1);
    return !inFlight && !(performance.now() - window.tappedAt < 400) && control;
"""


@contextmanager
def virtual_screen():
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "820x1180x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@contextmanager
def webkit():
    driver = program("WebKitWebDriver")
    with virtual_screen() as display:
        env = os.environ | {"DISPLAY": display, "LANG": "C.UTF-8"}
        options = webdriver.WebKitGTKOptions()
        with webdriver.WebKitGTK(options, WebKitService(driver, free_port(), env=env)) as browser:
            yield browser


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    service = webdriver.FirefoxService(program("geckodriver"), free_port())
    with webdriver.Firefox(options, service) as browser:
        yield browser


@pytest.mark.parametrize("start", [webkit, firefox])
def test_a_game_is_played_to_its_end_and_a_rematchs_deal_is_checked(live, start):
    with start() as browser:

        def find(selector):
            return wait_for(lambda: browser.find_elements(By.CSS_SELECTOR, selector), 60, selector)

        def tap(selector):
            wait_for(
                lambda: browser.execute_script(READY_FOR_A_TAP, selector), 60, selector
            ).click()

        browser.get(live.url)
        browser.execute_script(PREPARE, json.dumps([QUICK_WIN]))
        tap(".setup .big")
        tap('[data-pile="discard"][aria-disabled="false"]')
        tap('.held[aria-disabled="false"]:has([data-card="12"])')
        assert find(".celebration h2")[0].get_attribute("textContent") == "You win!"

        tap(".rematch button")
        # The robot leads, and may win at once. If it does not, the game is given up.
        find('[data-live] .pile[aria-disabled="false"], .verdict:not(:empty)')
        if browser.find_elements(By.CSS_SELECTOR, "[data-live]"):
            tap('[aria-label="Give up"]')
            tap("dialog .danger")
        assert find(".verdict:not(:empty)")[0].get_attribute("textContent").startswith("Checked")
        assert browser.execute_script("return faults") == []
