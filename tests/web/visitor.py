"""Someone at the web table, who finds things as a screen reader would: by role and name."""

import re
import time

import requests
from playwright.sync_api import expect

from tests.processes import wait_for

PATIENCE_MS = 30_000
PHONE = {"width": 360, "height": 640}


# News stays on screen for about a second, which a busy machine could miss between two looks.
NOTE_THE_NEWS = """
    window.news = new Set();
    new MutationObserver(() => {
        for (const said of document.querySelectorAll(".speech, h2, [role=alert]")) {
            news.add(said.textContent);
        }
    }).observe(document, { childList: true, subtree: true });
"""

# The page takes two quick taps on one spot for one. People are never that quick by design, but
# a test is, so it lets the first gesture end.
NOTE_THE_TAPS = """
    addEventListener("click", (tap) => {
        [window.lastTap, window.tappedOn] = [tap, location.hash];
    }, { capture: true });
    window.isNewGesture = (control) => {
        const { x, y, width, height } = control.getBoundingClientRect();
        const { clientX, clientY, target, timeStamp = -Infinity } = window.lastTap ?? {};
        const far = Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY) > 100;
        // A control that has to be scrolled to may end up under the last tap.
        const inView = y >= 0 && y + height <= innerHeight;
        const isNewDialog = control.closest("dialog") && !target?.closest("dialog");
        const opened = isNewDialog || window.tappedOn !== location.hash;
        return (far && inView) || performance.now() - timeStamp > (opened ? 1000 : 400);
    };
"""


# A newcomer is asked their name at their first invitation, which most tests are not about.
NOT_A_NEWCOMER = 'try { localStorage["rami:/:nameWasAsked"] = true } catch {}'


def said(words):
    """Matches a sentence, whatever direction marks surround the names in it."""
    return re.compile("[\u2068\u2069]?".join(map(re.escape, words)))


class Visitor:
    def __init__(self, browser, url, *, is_newcomer=False, **context):
        defaults = {"viewport": PHONE, "locale": "en-GB", "reduced_motion": "reduce"}
        self.url = url
        self.faults = []
        self.context = browser.new_context(**defaults | context)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(NOTE_THE_NEWS + NOTE_THE_TAPS)
        if not is_newcomer:
            self.context.add_init_script(NOT_A_NEWCOMER)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._note)
        #: Where the table is: the page, or a frame in it.
        self.view = self.page

    def _note(self, message):
        # Chromium logs every 4xx and every lost connection, which the tests cause on purpose.
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def open(self, fragment=""):
        self.page.goto(f"{self.url}/{fragment}")
        expect(self.page.locator("h1")).to_be_visible()
        return self

    def button(self, name):
        return self.view.get_by_role("button", name=name, exact=True)

    def tap(self, name):
        self.press(self.button(name).or_(self.view.get_by_role("link", name=name, exact=True)))

    def press(self, control, **how):
        wait_for(lambda: control.evaluate("isNewGesture"))
        control.click(**how)

    def double_tap(self, control, between=lambda: None, apart=0.12):
        """Two taps on one spot, stamped `apart` seconds apart however long `between` takes."""
        control.hover()
        box, mouse = control.bounding_box(), self.context.new_cdp_session(self.page)
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        wait_for(lambda: control.evaluate("isNewGesture"))
        began = time.time()

        def tap_at(timestamp):
            for kind in ("mousePressed", "mouseReleased"):
                tap = {"type": kind, "button": "left", "clickCount": 1, "timestamp": timestamp}
                mouse.send("Input.dispatchMouseEvent", tap | spot)

        tap_at(began)
        between()
        tap_at(began + apart)

    def answer(self, name):
        self.press(self.view.get_by_role("dialog").get_by_role("button", name=name, exact=True))

    def choose(self, group, option):
        self.press(self.view.get_by_role("group", name=group).get_by_text(option, exact=True))

    def sees(self, words):
        expect(
            self.view.locator("main, #notices, dialog").get_by_text(said(words)).first
        ).to_be_visible()

    def was_told(self, words):
        told = "(words) => [...news].some((said) => said.includes(words))"
        wait_for(lambda: self.view.evaluate(told, words), what=words)

    def rename(self, name):
        self.open("#/me")
        self.view.get_by_label("Your name").fill(name)
        self.tap("Save")
        expect(self.button("Play")).to_be_visible()
        return self

    def go(self, path):
        self.view.evaluate("path => location.hash = path", path)
        return self

    def never_saw(self, words):
        assert [said for said in self.view.evaluate("[...news]") if words in said] == []

    def drop(self, text):
        file = self.view.evaluate_handle(
            """(text) => {
                const transfer = new DataTransfer();
                transfer.items.add(new File([text], "game.json"));
                return transfer;
            }""",
            text,
        )
        self.view.dispatch_event("body", "drop", {"dataTransfer": file})

    def pile(self, name):
        return self.view.get_by_role("button", name=re.compile(f"^{name},"))

    def draw(self, pile):
        self.press(self.pile(pile))

    def holds(self, cards, seat=".near"):
        faces = self.view.locator(f"{seat} [data-card]")
        expect(faces).to_have_text([card.replace("C", "1·2") for card in cards.split()])

    def win_quickly(self):
        self.draw("Discard pile")
        self.tap("12")

    def fix_the_deal(self, *deals, **options):
        """The next table that this visitor makes gets these cards, and no clock unless asked."""

        def add_deals(route):
            setup = route.request.post_data_json
            setup["options"] |= {"bot_delay_ms": 0, "turn_seconds": 0, **options}
            route.continue_(post_data=setup | {"deals": deals or None})

        self.page.route("**/v1/games", add_deals, times=1)

    def play_robots(self, *deals, **options):
        self.fix_the_deal(*deals, **options)
        self.tap("Play")
        expect(self.pile("Stock")).to_be_enabled()
        return self

    def invite(self, *deals, players=2, **options):
        """Opens a table for friends, and returns its link."""
        self.fix_the_deal(*deals, **options)
        self.tap("Invite friends")
        self.answer(str(players))
        return self.view.get_by_label("Invitation link").input_value()

    @property
    def game_id(self):
        self.page.wait_for_url("**/#/game/*")
        return self.page.url.rsplit("/", 1)[1]

    @property
    def stored_guest(self):
        return self.page.evaluate("JSON.parse(localStorage.getItem('rami:/:guest'))")

    def api(self, method, path, **body):
        """A request as this visitor, behind the page's back."""
        return call(self.url, self.stored_guest["token"], method, path, **body)


def call(url, token, method, path, **body):
    headers = {"Authorization": f"Bearer {token}"}
    answer = requests.request(
        method, f"{url}/v1/{path}", json=body or None, headers=headers, timeout=30
    )
    assert answer.ok, answer.text
    return answer.json() if answer.content else None


class ApiGuest:
    """A guest who plays through the API alone, where a second browser would show nothing more."""

    def __init__(self, url, name="Noé"):
        made = requests.post(f"{url}/v1/players", json={"name": name}, timeout=30).json()
        self.url, self.id, self._token = url, made["id"], made["token"]

    def api(self, method, path, **body):
        return call(self.url, self._token, method, path, **body)

    def join(self, link):
        return self.api("POST", f"invites/{link.rsplit('/', 1)[1]}/join")
