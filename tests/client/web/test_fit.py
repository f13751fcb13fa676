"""Everything fits: each page, dialog and moment, at each size of screen.

French is the longer language, so English is tried only at the smallest size of each layout. With
KINAPA_PICTURES set to a folder, both are tried at every size, and a picture of each is saved there.
"""

import functools
import os
import re
from pathlib import Path

import pytest

from tests.client.web.scenes import for_page, joining_scenes, league_scenes, table_scenes
from tests.support.browser import browser  # noqa: F401
from tests.support.fake_page import NO_ART, FakePage, released_files
from tests.support.released import COMMITS, NO_HISTORY, has_history

# ruff: noqa: F811

# These are what the browser's bars leave for the page.
UPRIGHT = (320, 454), (360, 560), (375, 553), (390, 664)
SIDEWAYS = (640, 280), (740, 320)
TABLET, LAPTOP, TELEVISIONS = (1080, 740), (1366, 650), ((1280, 720), (1920, 1080))
DEVICES = {
    "touch": ({}, (*UPRIGHT, *SIDEWAYS, TABLET)),
    "mouse": ({"touch": False}, (LAPTOP, *TELEVISIONS)),
    "television": ({"touch": False, "path": "/?watch"}, (LAPTOP, *TELEVISIONS)),
}
SMALLEST = UPRIGHT[0], SIDEWAYS[0], LAPTOP
AUDIT = Path(__file__).with_name("fit_audit.js")
PICTURES = os.environ.get("KINAPA_PICTURES")
LOOK = """async ([first, last, television]) => {
  const faults = [];
  for (const { name, description, at, shown } of scenes.slice(first, last)) {
    const { count, ...page } = description.page, answering = document.querySelector(".raise");
    if (count) count.id += `/${fake.now}`; // The page never opens one count twice.
    if (answering) {
      await fake.show({ ...description, page }, at);
      await fake.wait(1);
    }
    await fake.show(description, at);
    faults.push(...audit(shown, television).map((fault) => `${name}: ${fault}`));
  }
  return faults;
}"""


@pytest.fixture(scope="module")
def pages(browser):
    """Each kind of device's page is loaded once."""
    opened = []

    @functools.cache
    def page_of(device, release=None):
        replaced = released_files(COMMITS[release]) if release else {}
        replaced |= {} if PICTURES else NO_ART
        opened.append(page := FakePage(browser, replaced=replaced, **DEVICES[device][0]))
        page.page.evaluate(AUDIT.read_text("utf-8") + "; null")
        return page

    yield page_of
    for page in opened:
        page.close()


def faults_of(page, scenes, language, sizes, label, television=False):
    sent, faults = for_page(scenes, television), []
    page.speak(language)
    page.run("(sent) => void (globalThis.scenes = sent)", sent)
    step = 1 if PICTURES else len(sent)
    for width, height in sizes:
        if language == "en" and (width, height) not in SMALLEST and not PICTURES:
            continue
        page.page.set_viewport_size({"width": width, "height": height})
        for first in range(0, len(sent), step):
            found = page.run(LOOK, [first, first + step, television])
            faults += [f"{label} {width}x{height} {fault}" for fault in found]
            if PICTURES:
                name = f"{label} {language} {width}x{height} {sent[first]['name']}.png"
                page.page.screenshot(path=Path(PICTURES, name))
    return faults


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(("players", "teams"), [*((n, False) for n in (2, 3, 5, 8, 20)), (7, True)])
def test_everything_at_a_table_fits(pages, players, teams, language):
    for_player, for_television = table_scenes(players, language, teams=teams)
    assert {"lobby", "open count", "moment hands", "turn among objects", "podium"} < set(for_player)
    faults = []
    for device, (_, sizes) in DEVICES.items():
        television = device == "television"
        scenes = for_television if television else for_player
        faults += faults_of(
            pages(device), scenes, language, sizes, f"{players} {device}", television
        )
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_joining_and_the_tutorial_fit(pages, language):
    scenes, faults = joining_scenes(language), []
    assert {"lesson, open count", "lesson, turn among objects"} < set(scenes)
    for device in ("touch", "mouse"):
        faults += faults_of(pages(device), scenes, language, DEVICES[device][1], f"1 {device}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_leagues_pages_fit(pages, language):
    (for_player, for_television), faults = league_scenes(language), []
    assert for_player["season's end"][0].page.podium and for_player["my_page"][0].page.plot
    for device, (_, sizes) in DEVICES.items():
        television = device == "television"
        scenes = for_television if television else for_player
        faults += faults_of(pages(device), scenes, language, sizes, f"league {device}", television)
    assert not faults, "\n".join(faults)


@pytest.mark.skipif(not has_history(), reason=NO_HISTORY)
def test_the_check_finds_the_faults_of_release_1_1(pages):
    scenes, _ = table_scenes(8, "fr")
    faults = "\n".join(faults_of(pages("touch", "1.1"), scenes, "fr", UPRIGHT[:1], "1.1"))
    for fault in (
        r'turn among objects: object "objet a.*" is [0-9.]{3} px',
        r'"Marie-Christine" is clipped',
        r'waiting: "\d+" meets answer',
        r'Préférences: item "Terminé" cannot be brought into view',
        r'podium: "Un autre match.*" is not in view',
        r"""beginner's lobby: "Suivre le tutoriel" is not in view""",
    ):
        assert re.search(fault, faults), fault
