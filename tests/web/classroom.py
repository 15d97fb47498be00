"""A teacher's browser with a class in it, and that class's tablets."""

from playwright.sync_api import expect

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
