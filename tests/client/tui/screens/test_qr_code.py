"""The phones' QR code, in the lobby and on a watcher's screen."""

import shutil
import subprocess
from unittest.mock import Mock

import pytest

from kinapa.client.presenter.core.description import GamePage
from kinapa.client.tui.toolkit.qr import QUIET_ZONE
from kinapa.storage.run_files import GatewayInfo
from tests.support.picture import paint
from tests.support.screen import sit
from tests.support.world import World

ADDRESS, CODE = "192.0.2.7:7459", "4217-owl"
NAMES = ("Ana", "Bo", "Cy", "Di", "Eli", "Flo", "Gus", "Hana")
MODULES = {"#000000": "1", "ansiblack": "1", "#ffffff": "0", "ansiwhite": "0"}


def open_to_phones(**options):
    world = World(**options)
    world.server.services.gateways["web"] = GatewayInfo(7459, "", "password", 1)
    return world


def lobby(size=(80, 24), depth=24, light=False, people=3, code=CODE, language="en"):
    world = open_to_phones(code=code)
    ana, *_ = [sit(world, name, size, language, code=code) for name in NAMES[:people]]
    ana.depth, ana.light = depth, light
    ana.look()
    return ana


def pixel_rows(canvas):
    """Two to a row of cells, with "?" for whatever is neither black nor white."""
    for cells in canvas.rows:
        top = bottom = ""
        for char, style in cells:
            colours = {word[:2]: MODULES.get(word[3:], "?") for word in style.split()}
            paper = colours.get("bg", "?") if char in (" ", "▄") else "?"
            top += paper
            bottom += colours.get("fg", "?") if char == "▄" else paper
        yield from (top, bottom)


def shows(canvas, matrix, scale=1):
    """Whether the cells hold every module, and the whole quiet zone."""
    side = len(matrix) + 2 * QUIET_ZONE
    margin = ["0" * side] * QUIET_ZONE
    framed = [*margin, *(row.center(side, "0") for row in matrix), *margin]
    wanted = ["".join(module * scale for module in row) for row in framed for _ in range(scale)]
    rows = list(pixel_rows(canvas))
    return any(
        [row[x : x + side * scale] for row in rows[y : y + side * scale]] == wanted
        for y, first in enumerate(rows)
        if (x := first.find(wanted[0])) >= 0
    )


def matrix_of(screen):
    return next(invitation.qr for invitation in screen.page.invitations if invitation.qr)


@pytest.mark.parametrize("light", [False, True])
@pytest.mark.parametrize("depth", [4, 8, 24])
@pytest.mark.parametrize(
    ("size", "scale"), [((79, 24), 1), ((80, 24), 1), ((160, 48), 1), ((200, 50), 2)]
)
def test_the_cells_hold_the_code_black_on_white_with_its_quiet_zone(size, scale, depth, light):
    ana = lobby(size, depth, light)
    assert len(matrix_of(ana)) == 29
    assert shows(ana.canvas, matrix_of(ana), scale) and ADDRESS in ana.text


@pytest.mark.parametrize("language", ["en", "fr"])
def test_eight_people_and_the_whole_menu_stay_within_reach_beside_it(language):
    ana = lobby(people=8, language=language)
    assert all(name in ana.text for name in NAMES) and CODE in ana.text
    chosen = set()
    for _ in ana.page.items:
        chosen |= {line for line in ana.text.splitlines() if line.startswith("  ►")}
        assert shows(ana.canvas, matrix_of(ana))
        ana.press("down")
    assert len(chosen) >= sum(not offer.closed for offer in ana.page.items)


@pytest.mark.parametrize(
    ("size", "depth"), [((80, 20), 24), ((60, 24), 24), ((40, 12), 4), ((160, 48), 1)]
)
def test_the_address_stands_alone_where_a_code_could_not_be_scanned(size, depth):
    ana = lobby(size, depth)
    assert ADDRESS in ana.text
    assert not any("011111110" in row for row in pixel_rows(ana.canvas))


def test_ascii_needs_two_cells_to_a_module():
    ana = lobby((160, 48), 4)
    ana.presenter.remember(ascii=True)
    assert ana.text.isascii() and shows(ana.canvas, matrix_of(ana), 2)
    ana.size = 80, 24
    assert ADDRESS in ana.text and not any("011111110" in row for row in pixel_rows(ana.canvas))


def test_a_watcher_keeps_the_code_beside_a_game_if_both_fit():
    world = open_to_phones(players=4, bots=3)
    ana, wall = sit(world, "Ana", (120, 30)), sit(world, "Wall", (120, 30), watch=True)
    wall.look()
    matrix = wall.presenter.description.invitation.qr
    assert isinstance(wall.page, GamePage) and shows(wall.canvas, matrix) and "Ana" in wall.text
    wall.size = 100, 30
    assert ADDRESS not in wall.text and ADDRESS not in ana.text


def test_the_offer_and_its_warning_can_be_read_whole():
    ana = sit(World(), "Ana")
    ana.session.follower.attach(Mock(), hosting=True)
    ana.press("b")  # any change has the lobby described again
    ana.look()
    (offer,) = (offer for offer in ana.page.items if offer.name == "invite_web")
    seen = ""
    for _ in ana.page.items:
        seen += ana.words
        ana.press("down")
    assert offer.about in seen
    ana.press(offer.key)
    dialog = ana.presenter.description.dialog
    words = " ".join(paragraph.text for paragraph in dialog.paragraphs).split()
    assert "encrypted." in words
    assert all(word in ana.words for word in words)
    assert all(item.label in ana.text for item in dialog.items)


@pytest.mark.skipif(not shutil.which("zbarimg"), reason="needs zbar-tools")
@pytest.mark.parametrize("light", [False, True])
@pytest.mark.parametrize("depth", [4, 8, 24])
@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
def test_a_scanner_reads_the_link_from_a_picture(size, depth, light, tmp_path):
    paint(lobby(size, depth, light).canvas, depth=depth).save(path := tmp_path / "lobby.png")
    read = subprocess.run(
        ["zbarimg", "-q", "--raw", path], capture_output=True, text=True, check=False
    )
    assert read.stdout.strip() == f"http://{ADDRESS}/?code={CODE}"
