"""The page in a real browser, when its link fails, its table moves, or its reader is hurried."""

import json
import re

import pytest

from kinapa.storage.run_files import read_gateway_info, read_server_info
from tests.client.web.test_page import MIDDLE, UNHURRIED, recorded_ask
from tests.support.browser import LAPTOP, PHONE, browser, devices, relay_to, serve  # noqa: F401
from tests.support.processes import end_server, wait_until

# ruff: noqa: F811

LOSE_NEXT_ACT = """() => {
  const socket = probe.sockets.at(-1), send = socket.send.bind(socket);
  socket.send = (message) => JSON.parse(message).type === "act" ? socket.close() : send(message);
}"""


def asked_by_bo(programs, server, ana):
    """Seats Ana and then Bo, who with this seed asks first, and gives his move."""
    ana.enter("Ana").reaches("lobby")
    bo = programs.join(server.address, "Bo")
    ask = bo.expect("position")["legal"][0]
    ana.reaches("game")
    return bo, ask


def raise_hand(ana):
    ana.until("document.body.dataset.count")
    seat = int(ana.page.get_attribute(".raise", "data-raise"))
    ana.page.touchscreen.tap(*ana.page.evaluate(MIDDLE, ".raise"))
    return seat


def test_a_raise_that_never_arrives_shows_as_unconfirmed_and_is_owned_up_to(programs, devices):
    server, address = serve(programs, "--players", 2, "--window", 3, *UNHURRIED)
    with relay_to(address) as link:
        ana = devices.open(link.address)
        bo, ask = asked_by_bo(programs, server, ana)
        bo.send(ask)
        ana.until("document.body.dataset.count")
        link.stall()
        seat = raise_hand(ana)
        ana.shows("Raising my hand…")
        assert "My hand is up" not in ana.page.text_content("body")
        wait_until(lambda: bo.heard("position")[-1]["step"])
        link.resume()
        ana.shows("did not count")
        assert seat not in recorded_ask(server, bo).raised


@pytest.mark.parametrize("count_comes_late", [False, True])
def test_a_raise_that_is_lost_with_its_socket_is_sent_again_within_the_count(
    programs, devices, count_comes_late
):
    server, address = serve(programs, "--players", 2, "--window", 600, *UNHURRIED)
    ana = devices.open(address)
    bo, ask = asked_by_bo(programs, server, ana)
    bo.send(ask)
    ana.until("document.body.dataset.count")
    ana.page.evaluate(LOSE_NEXT_ACT)
    if count_comes_late:
        ana.page.evaluate(DESCRIBE_NO_COUNT_FIRST)
    raise_hand(ana)
    ana.until("probe.sockets.length > 1")
    ana.shows("My hand is up")
    assert "count" not in ana.page.inner_text("#alerts")
    ana.page.reload()  # The gateway then has the answer from the server.
    ana.shows("My hand is up")


DESCRIBE_NO_COUNT_FIRST = """() => {
  globalThis.WebSocket = class extends WebSocket {
    set onmessage(hear) {
      let first = true;
      super.onmessage = hear && ((event) => {
        const message = JSON.parse(event.data);
        if (first && message.changed?.page?.count) {
          first = false;
          delete message.changed.page.count;
          hear({ data: JSON.stringify(message) });
        }
        hear(event);
      });
    }
  };
}"""


def test_chat_that_is_lost_or_refused_is_given_back(programs, devices):
    _, address = serve(programs, *UNHURRIED)
    ana = devices.open(address, device=LAPTOP).enter("Ana")
    ana.reaches("lobby")

    def say(text):
        ana.page.fill(".say input", text)
        ana.page.press(".say input", "Enter")

    say("first")
    ana.shows("first")
    ana.page.evaluate(LOSE_NEXT_ACT)
    say("lost")
    ana.shows("was not sent")
    assert ana.page.input_value(".say input") == "lost"
    assert "first" in ana.page.inner_text(".log")
    lines = [f"line{letter}" for letter in "abcdefghijkl"]
    ana.page.evaluate(SAY_ALL, lines)

    def places():
        return (ana.page.inner_text(".log") + " " + ana.page.input_value(".say input")).split()

    wait_until(lambda: all(places().count(line) == 1 for line in lines), ana.text)
    assert ana.page.input_value(".say input")


SAY_ALL = """(lines) => lines.forEach((line) => {
  document.querySelector(".say input").value = line;
  document.querySelector(".say").requestSubmit();
})"""


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("window.WebSocket = class { constructor() { setTimeout(() => this.onclose?.()); } "
         "close() {} }", "relais privé iCloud"),
        ("delete window.scheduler; CSS.supports = () => false", "trop ancien"),
    ],
    ids=["no socket", "too old"],
)  # fmt: skip
def test_a_browser_that_cannot_play_is_told_why_in_its_language(programs, devices, script, words):
    _, address = serve(programs)
    tab = devices.open(address, locale="fr-FR")
    tab.page.add_init_script(script)
    tab.page.reload()
    tab.shows(words)


@pytest.mark.parametrize("how", ["handed over", "taken over"])
def test_a_television_follows_the_table_by_itself_and_a_phone_in_one_tap(programs, devices, how):
    ana = programs.host("Ana", "--web-port", 0, "--code", "tulip", *UNHURRIED)
    ana.expect("lobby")
    bo = programs.join(read_server_info(ana.folder).address, "Bo", "--code", "tulip")
    address = f"127.0.0.1:{read_gateway_info(ana.folder, 'web').port}"
    television = devices.open(address, "/?watch&code=tulip", LAPTOP)
    phone = devices.open(address, "/?code=tulip")
    phone.reaches("join")
    phone.page.evaluate(CHOOSE_LIGHT)
    phone.page.reload()
    phone.enter("Cy")
    for tab in (television, phone):
        wait_until(lambda tab=tab: any(frame["type"] == "heirs" for frame in tab.frames()))
    if how == "handed over":
        ana.send({"hand_over": "Bo"})
    else:
        ana.close()
        end_server(ana.folder)
    bo.expect("table_offered")
    bo.send({"take_over": True})
    bo.expect("table_moved")
    there = f"http://127.0.0.1:{read_gateway_info(bo.folder, 'web').port}/"

    phone.page.get_by_role("link", name="Join it there").tap()
    television.page.wait_for_url(f"{there}?watch")
    phone.page.wait_for_url(there)
    for tab in (television, phone):
        tab.reaches("lobby")
        tab.shows("Cy")
    kept = json.loads(phone.page.evaluate("localStorage.kinapa"))
    assert (kept["name"], kept["settings"]["theme"]) == ("Cy", "light")


CHOOSE_LIGHT = """() => localStorage.kinapa = JSON.stringify(
  { ...JSON.parse(localStorage.kinapa), settings: { theme: "light" } })"""


def test_back_closes_the_chat_or_a_dialog_and_only_then_leaves(programs, devices):
    _, address = serve(programs)
    ana = devices.open(address).enter("Ana")
    ana.reaches("lobby")
    for button, opened in ((".chat-toggle", "aside.open"), ("[data-offer=menu]", "dialog[open]")):
        ana.page.tap(button)
        ana.page.wait_for_selector(opened)
        ana.page.evaluate("history.back()")
        ana.page.wait_for_selector(opened, state="detached")
    ana.reaches("lobby")
    ana.page.evaluate("setTimeout(() => history.back())")
    ana.page.wait_for_url("about:blank")
    ana.page.go_forward()
    ana.reaches("lobby")


def test_a_double_tap_on_ready_leaves_one_ready(programs, devices):
    server, address = serve(programs)
    programs.join(server.address, "Bo").expect("lobby")
    ana = devices.open(address).enter("Ana")
    ana.page.wait_for_selector("[data-offer=ready]")
    x, y = ana.page.evaluate(MIDDLE, "[data-offer=ready]")
    touch = ana.page.context.new_cdp_session(ana.page)
    now = ana.page.evaluate("Date.now() / 1000")

    def tap(at):  # A tap carries its own time, so the machine's speed plays no part.
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": now + at}
            touch.send("Input.dispatchTouchEvent", event)

    ana.probe("sent.length = 0")
    tap(0)
    ana.page.wait_for_selector("[data-offer=not_ready]")
    tap(0.3)
    tap(2)
    ana.page.wait_for_selector("[data-offer=ready]")
    assert sum('"act"' in message for message in ana.probe("sent")) == 2


def test_a_count_and_an_answer_are_heard_and_a_turn_is_seen_with_a_dialog_open(programs, devices):
    server, address = serve(programs, "--players", 2, "--window", 5, *UNHURRIED)
    ana = devices.open(address)
    bo, ask = asked_by_bo(programs, server, ana)

    def hears(text):  # An open dialog makes all that is outside it inert.
        region = "(document.querySelector('dialog[open]') ?? document.body)"
        ana.until(f"{region}.querySelector(':scope > .urgent').textContent.includes({text!r})")

    ana.page.tap("[data-offer=help]")
    ana.page.wait_for_selector("dialog[open]")
    bo.send(ask)
    hears(str(ask["ask"]))
    ana.until("document.activeElement.matches('.raise')")
    ana.page.keyboard.press("Enter")
    hears("My hand is up")
    played = set()

    def her_turn_has_come():
        if (position := bo.heard("position")[-1])["legal"] and position["step"] not in played:
            if position["step"]:
                bo.send(position["legal"][0])
            played.add(position["step"])
        ana.page.evaluate("document.querySelector('[data-raise][aria-pressed=false]')?.click()")
        return ana.description()["page"].get("turn")

    wait_until(her_turn_has_come, ana.text)
    ana.page.wait_for_selector("dialog[open]")
    assert ana.page.text_content("dialog .notice.tone-wanted") == "Your turn"


def test_a_screen_reader_is_given_the_short_lines(programs, devices):
    server, address = serve(programs, "--players", 2, "--window", 2, *UNHURRIED)
    ana = devices.open(address)
    bo, ask = asked_by_bo(programs, server, ana)

    def heard(region):
        return ana.page.locator(f"body > .{region} p").all_text_contents()

    wait_until(lambda: "Only a raised hand can be crowned." in heard("spoken"), ana.text)
    before = heard("spoken")[-1]
    bo.send(ask)
    [opening] = wait_until(lambda: heard("urgent"), ana.text)
    assert re.fullmatch(rf"{ask['ask']}\? (Not yours|Yours)\.( Reserve raised\.)?", opening)
    wait_until(lambda: heard("spoken")[-1] != before, ana.text)
    assert re.fullmatch(r"Pair shown\.|\d down\.|Down: .*", heard("spoken")[-1])
    assert not any("asked for" in line for line in heard("spoken"))


def test_hidden_cards_show_no_number_when_one_must_ask(programs, devices):
    server, address = serve(programs, "--players", 2, *UNHURRIED)
    programs.join(server.address, "Bo").expect("lobby")
    ana = devices.open(address).enter("Ana")  # With this seed, the second to sit down asks first.
    wait_until(ana.moves, ana.text)
    ana.page.tap("[data-offer=hide]")
    ana.page.wait_for_selector(".hand [data-card]", state="detached")
    assert ana.moves()
    drawn = ana.page.locator(".tools, .hand .drawing").all_text_contents()
    assert len(drawn) > 4 and not re.search(r"\d", "".join(drawn))


def test_what_the_memory_aid_recalls_of_ones_reserve_is_shown(programs, devices):
    server, address = serve(programs, "--players", 2, "--memory-aid", *UNHURRIED)
    ana = devices.open(address)
    asked_by_bo(programs, server, ana)
    recalled = "Your reserve, as you last saw it: cat 1."
    page = ana.description()["page"]
    page["hand_spoken"].append(recalled)
    frame = json.dumps({"type": "show", "changed": {"page": page}, "shift": 0})
    assert recalled in ana.page.evaluate(SHOW, frame)


SHOW = """(data) => {
  probe.sockets.at(-1).onmessage({ data });
  return document.querySelector(".remembered").innerText;
}"""
