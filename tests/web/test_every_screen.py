"""With SCREENSHOTS set to a folder, this also leaves a picture of each screen at each size."""

import os

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.web import classroom, screens

#: Width, height, and the size of text.
SIZES = {
    "phone": (320, 568, "100%"),
    "sideways": (640, 300, "100%"),
    "tablet": (820, 1180, "100%"),
    "projector": (1280, 720, "100%"),
    "large-text": (320, 568, "150%"),
    "sideways-large-text": (640, 300, "150%"),
}

MISFITS = """(textSize) => {
    document.documentElement.style.fontSize = textSize;
    const all = (selector) => [...document.querySelectorAll(selector)]
        .filter((element) => element.checkVisibility() && !element.closest("[inert], .scrolls *"));
    const box = (element) => element.getBoundingClientRect();
    const tooWide = all("main *, dialog *").filter((element) =>
        box(element).left < -1 || box(element).right > innerWidth + 1);
    const onTheTable = all(".felt :is(.near .card, .stack, .bubble, .call-rami, .transport)");
    const tooLow = onTheTable.filter((element) => box(element).bottom > innerHeight + 1);
    const spilling = all(".button, .option").filter((it) => it.scrollWidth > it.clientWidth + 1);
    return [...tooWide, ...tooLow, ...spilling].map((it) => `${it.className} ${it.textContent}`);
}"""


@pytest.mark.parametrize(
    "tour", [screens.lobby, screens.table, screens.coach, screens.tournament, classroom.school]
)
def test_every_screen_fits_every_size_and_axe_finds_no_serious_fault(visitor, tour):
    child, axe, faults = visitor(locale="fr-FR"), Axe(), {}
    page = child.page
    for screen in tour(child):
        for size, (width, height, text) in reversed(SIZES.items()):
            page.set_viewport_size({"width": width, "height": height})
            faults[screen, size] = page.evaluate(MISFITS, text)[:3]
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=f"{folder}/{screen}.{size}.png", full_page=size != "projector")
        faults[screen, "axe"] = [
            (violation["id"], [node["target"] for node in violation["nodes"][:3]])
            for violation in axe.run(page).response["violations"]
            if violation["impact"] in ("serious", "critical")
        ]
    assert {where: found for where, found in faults.items() if found} == {}
