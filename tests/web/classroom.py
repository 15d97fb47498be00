"""A teacher's browser with a class in it, and that class's tablets."""

from playwright.sync_api import expect

from tests.web.screens import NAMES
from tests.web.visitor import call

LAPTOP = {"width": 1280, "height": 720}
TABLET = {"width": 820, "height": 1100}


def make_class(teacher, *names, name="CP B"):
    """Behind the page's back. The teacher has kept her key."""
    teacher.open("#/classes")
    made = teacher.api("POST", "classes", name=name)
    kept = "key => localStorage.setItem('rami:/:keptKey', JSON.stringify(key))"
    teacher.page.evaluate(kept, teacher.stored_guest["key"])
    return teacher.api("POST", f"classes/{made['id']}/pupils", names=names) if names else made


def pair(tablet, teacher, school_class):
    code = teacher.api("POST", f"classes/{school_class['id']}/codes", role="device")["code"]
    tablet.page.goto(f"{tablet.url}/#/join/{code}")
    expect(pictures(tablet)).to_have_count(len(school_class["pupils"]))
    return tablet


def pictures(tablet):
    return tablet.page.locator(".picker .pupil .name")


def sit_down(tablet, name):
    tablet.tap(name)
    expect(tablet.page.locator(".pupil-home h1")).to_contain_text(name)


def stored(device):
    everything = device.page.evaluate("({ ...localStorage, ...sessionStorage })")
    everything.pop("rami:/:nameWasAsked", None)  # `Visitor` sets it again at each load.
    return {key.removeprefix("rami:/:"): value for key, value in everything.items()}


def downloaded(visitor, button):
    with visitor.page.expect_download() as download:
        visitor.tap(button)
    return download.value.path().read_bytes().decode()


def school(teacher):
    """A tour of a class's screens, as in `screens.py`."""
    made = make_class(teacher, *NAMES)
    path = f"/class/{made['id']}"
    teacher.go(f"{path}/add").page.locator("textarea").fill(
        "Liste\nRoy Léa\nBa Tom\nLi Tom\nTom\nTom"
    )
    teacher.choose("Quel est le prénom", "Léa")
    yield "pasted-list"
    teacher.go(path).sees("Qui est là")
    yield "lesson"
    teacher.tap("Associer une tablette")
    code = teacher.page.locator(".invite-code").get_attribute("aria-label").replace(" ", "")
    yield "pairing"
    teacher.go(f"{path}/manage").page.locator(".records summary").first.click()
    yield "manage"

    device = call(teacher.url, "", "POST", "classes/join", code=code)["token"]
    pupil = made["pupils"][0]["id"]
    token = call(teacher.url, device, "POST", f"classes/{made['id']}/pupils/{pupil}/tokens")[
        "token"
    ]
    game = call(teacher.url, token, "POST", "games", level=1, bots=["easy"], practice="across_ten")
    call(teacher.url, token, "POST", f"games/{game['id']}/draw", pile="discard")
    call(teacher.url, token, "POST", f"games/{game['id']}/resign")
    teacher.go(f"{path}/progress").page.locator(".cell").first.wait_for()
    yield "grid"
    teacher.go(f"/pupil/{pupil}").page.locator(".moments li").wait_for()
    yield "pupil"

    teacher.page.evaluate("localStorage.clear()")
    teacher.open(f"?tablet#/join/{code}").sees("Qui joue")
    yield "picker"
    sit_down(teacher, NAMES[0])
    yield "pupils-home"
