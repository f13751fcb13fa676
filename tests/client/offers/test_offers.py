"""Every offer works on every front: it is reached and used as a person does, and has its effect."""

import functools
import re
from typing import get_args

import pytest

from kinapa.client.presenter.core.description import Offer
from kinapa.client.presenter.core.offer_names import OfferName
from scripts.environment import ROOT
from tests.client.offers.cases import CASES, EVERY
from tests.client.offers.fronts import THINKING, AtPlain, AtScreen, Tapping, Typing
from tests.support.browser import browser  # noqa: F401
from tests.support.fake_page import NO_ART, FakePage, released_files
from tests.support.person import parts
from tests.support.released import COMMITS, NO_HISTORY, has_history

# ruff: noqa: F811


@pytest.fixture(scope="module")
def pages(browser):
    opened = []

    @functools.cache
    def page_for(front):
        size = (320, 454) if front == "tap" else (1366, 650)
        opened.append(FakePage(browser, size, touch=front == "tap", replaced=NO_ART))
        return opened[-1]

    yield page_for
    for page in opened:
        page.close()


def find(ana, step):
    name, label, text = re.fullmatch(r"(\w+)(?::(\w+))?(?:=(.*))?", step).groups("")
    on_top = parts(ana.sees.dialog or ana.sees)
    offers = (part for part in on_top if isinstance(part, Offer) and not part.closed)
    return next((it for it in offers if it.name == name and label in it.label), None), text


def steps_needed(ana, case):
    """Plain mode has a word for whatever a menu holds, and so skips the menu."""
    steps = case.steps.split()
    if isinstance(ana, AtPlain):
        return [step for step in steps if step not in ("menu", "more_options", "choose_to_remove")]
    return steps


def take(ana, step, line=""):
    offer, text = find(ana, step)
    assert offer, f"{step} is not on offer"
    if isinstance(ana, AtPlain) and (line := line or LINES_ON_THE_WAY.get(offer.name)):
        turn = getattr(ana.page, "turn", None)
        word = turn and next(move.words[0] for move in turn.moves if not move.offer.closed)
        ana.type(line.format(word=word))
    else:
        ana.use(offer, text)
        assert offer.id in ana.taken, f"{step} was never taken"
    ana.clock.advance(2 * THINKING)


LINES_ON_THE_WAY = {"raise": "up", "reserve_up": "r", "replay": "1", "strike": "1x"}


def carry_out(ana, case):
    case.situation(ana)
    ana.clock.advance(2 * THINKING)
    *way, last = steps_needed(ana, case)
    for step in way:
        take(ana, step)
    ana.page_before, ana.words_before, ana.taken[:] = ana.page, ana.words, []
    session = getattr(ana, "session", None)
    ana.step_before = session and session.position and session.position.step
    assert not case.effect(ana), "it is so already"
    take(ana, last, case.line)
    assert case.effect(ana), "it had no effect"


def tries():
    for front in EVERY:
        for case in (case for case in CASES if front in case.fronts):
            name = f"{front}: {case.situation.__name__}, {case.steps}"
            yield pytest.param(front, case, id=name)


@pytest.mark.parametrize(("front", "case"), list(tries()))
def test_an_offer_works(request, tmp_path, monkeypatch, front, case):
    monkeypatch.chdir(tmp_path)
    if front in ("tap", "keyboard"):
        ana = (Tapping if front == "tap" else Typing)(request.getfixturevalue("pages")(front))
    else:
        ana = AtScreen() if front == "screen" else AtPlain()
    ana.folder = tmp_path / "data"
    try:
        carry_out(ana, case)
    finally:
        ana.presenter.quit()


def test_every_offer_has_a_case():
    assert {case.name for case in CASES} == set(get_args(OfferName))


@pytest.mark.skipif(not has_history(), reason=NO_HISTORY)
def test_the_check_finds_the_fault_of_release_1_1(browser):
    page = FakePage(browser, replaced=released_files(COMMITS["1.1"]))
    case = next(case for case in CASES if case.steps == "rename name=Zoé")
    with pytest.raises(AssertionError, match="name=Zoé was never taken"):
        carry_out(Tapping(page), case)
    page.close()


def test_the_docs_list_every_key_of_a_table(tmp_path):
    offered = set()
    for number, situation in enumerate({case.situation for case in CASES}):
        ana = AtScreen()
        ana.folder = tmp_path / str(number)
        situation(ana)
        ana.clock.advance(2 * THINKING)
        if ana.sees.say:
            offered |= {offer.key for offer in ana.sees.commands if len(offer.key) == 1} | {"/"}
        ana.presenter.quit()
    page = (ROOT / "docs" / "playing.md").read_text(encoding="utf-8")
    table = page.partition("| key | does |")[2].partition("\n\n")[0]
    first_cells = " ".join(re.findall(r"^\|([^|]*)", table, re.MULTILINE))
    assert set(re.findall(r"`(\D)`", first_cells)) == offered
