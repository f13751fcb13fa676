"""The page never claims what did not happen, and never waits without saying why.

At each step, the link is cut silently, the tab sleeps, or the gateway is killed. The guest acts
just as that happens, and is back ten seconds later.
"""

from contextlib import closing

import pytest

from kinapa.protocol import messages
from tests.client.web.linked_page import LinkedPage
from tests.client.web.pages import WebWorld
from tests.support.browser import browser  # noqa: F401
from tests.support.fake_page import NO_ART, FakePage
from tests.support.screen import FOUR, rig

# ruff: noqa: F811

TAP_LOST = "your last tap may not have counted"


@pytest.fixture(params=["cut_silently", "sleep", "kill_gateway"])
def fault(request):
    return request.param


@pytest.fixture(scope="module")
def page(browser):
    with closing(FakePage(browser, replaced=NO_ART)) as page:
        yield page


@pytest.fixture
def sit(page):
    """Seats the others and the page in this order. The page is Ana."""

    def sit(names, send_form=True, **options):
        world, others = WebWorld(turn_time=0, pause=0.1, **options), {}
        rig(world, FOUR)
        page.start_afresh()
        for name in names.split():
            if name != "Ana":
                others[name] = world.join(name)
                continue
            ana = LinkedPage(world, page)
            ana.page.fill("input[name=name]", "Ana")
            if send_form:
                ana.tap(".primary")
                ana.wait(1)
        ana.wait(1)
        return world, ana, others

    return sit


def go_through(ana, fault, act, just_then=lambda: None, seconds=10):
    """What the page sends as it acts is lost in the fault."""
    act()
    getattr(ana, fault)()
    ana.wait(1)
    just_then()
    if fault != "sleep":
        assert ana.alerts or "…" in ana.text, "it waits without saying why"
    ana.wait(seconds - 1, step=1)
    assert fault == "sleep" or seconds < 8 or "gone or asleep" in ana.alerts
    ana.mend()
    ana.wait(0.2)
    ana.until(lambda: not ana.page.query_selector(".offline"), within=5)
    ana.wait(1)


def test_joining(sit, fault):
    world, ana, _ = sit("Bo Ana", send_form=False)
    go_through(ana, fault, lambda: ana.tap(".primary"))
    assert TAP_LOST in ana.alerts and not world.table.members.named("Ana")
    assert ana.page.input_value("input[name=name]") == "Ana"
    ana.tap(".primary")
    ana.until(lambda: "I am ready" in ana.text)


def test_saying_that_one_is_ready(sit, fault):
    world, ana, _ = sit("Bo Ana")
    go_through(ana, fault, lambda: ana.tap("[data-offer=ready]"))
    assert TAP_LOST in ana.alerts and "I am ready" in ana.text
    assert not world.table.members.named("Ana").ready


def test_the_tutorial(sit, fault):
    _, ana, _ = sit("Bo Ana")
    ana.tap("[data-offer=learn]")
    ana.wait(1)
    lesson = ana.page.inner_text(".lesson")
    go_through(ana, fault, lambda: ana.tap("[data-offer=go_on]"))
    if fault == "kill_gateway":
        assert "The tutorial was lost" in ana.alerts and "Take the tutorial" in ana.text
    else:
        assert TAP_LOST in ana.alerts and ana.page.inner_text(".lesson") == lesson


def test_a_move(sit, fault):
    world, ana, _ = sit("Ana Bo Cy Di", players=4)
    go_through(ana, fault, lambda: ana.tap("[data-move]"))
    assert TAP_LOST in ana.alerts and not world.table.counting and not world.moves
    ana.tap("[data-move]")
    ana.until(lambda: world.table.counting)


def test_a_move_that_arrived_is_not_said_to_be_lost(sit):
    world, ana, _ = sit("Ana Bo Cy Di", players=4)

    def move():
        ana.tap("[data-move]")
        ana.wait(0.2)

    go_through(ana, "cut_silently", move)
    assert world.moves and not ana.alerts


@pytest.mark.parametrize("window", [3, 12], ids=["the count is over", "the count goes on"])
def test_a_count(sit, fault, window):
    world, ana, others = sit("Bo Ana Cy Di", players=4, window=window)
    others["Bo"].session.play(others["Bo"].session.legal[0])
    ana.until(lambda: ana.page.evaluate("document.body.dataset.count"))

    def claims_nothing():
        assert "MY HAND IS UP" not in ana.text
        if fault == "cut_silently":
            assert ana.page.text_content("body > .urgent") == "Raising my hand…"

    go_through(ana, fault, lambda: ana.tap(".raise"), claims_nothing, seconds=6)
    alerts, raised = ana.alerts, "MY HAND IS UP" in ana.text
    ana.until(lambda: world.moves)
    assert raised == (1 in world.moves[0].raised) == (window == 12)
    assert ("count" in alerts) == (window == 3)


def test_chat(sit, fault):
    _, ana, others = sit("Bo Ana")
    others["Bo"].session.say("earlier")
    ana.tap(".chat-toggle")
    ana.wait(1)
    ana.page.fill(".say input", "hello")
    go_through(ana, fault, lambda: ana.tap(".say button"))
    assert ana.page.input_value(".say input") == "hello" and "hello" not in ana.text
    assert "was not sent" in ana.alerts
    assert ana.text.count("earlier") == (fault != "kill_gateway")  # The gateway keeps the chat.
    ana.tap(".say button")
    ana.wait(1)
    assert [line.text for line in others["Bo"].received(messages.Chat)] == ["earlier", "hello"]
