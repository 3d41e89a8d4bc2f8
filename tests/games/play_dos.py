"""Real DOS games under DOSBox and DOSBox-X. docs/games.md says how to supply them."""

import itertools
import os
import shutil
from pathlib import Path

import pytest

from catalogue import launch
from fingers import types
from harness import wait_until
from harness.menu import choose, targets
from harness.picture import box
from sight import LOADING_S, differs, look, part, share, wait_for_colour

PROGRAMS = {"mine-mayhem": "MINE.EXE", "mahjong": "MAHJONG.EXE", "drobos": "drobos.exe",
            "shufflev": "shufflev.exe", "tic-tac-toe": "tictac.exe"}
PLACES, AWAY = ((240, 680), (860, 110), (860, 700)), (300, 300)
MISS_AS_SHIPPED = ("shufflev", "dosbox"), ("mahjong", "dosbox-x")
ROOM = 110, 50, 820, 700

emulators = pytest.mark.parametrize("emulator", ["dosbox", "dosbox-x"])


def command_for(rig, emulator, game):
    """It runs in a copy of its folder."""
    if "TAPBOOTH_DOS_GAMES" not in os.environ:
        pytest.skip("TAPBOOTH_DOS_GAMES names no folder")
    program = next(Path(os.environ["TAPBOOTH_DOS_GAMES"]).rglob(PROGRAMS[game]))
    folder = shutil.copytree(program.parent, rig.folder / "c" / program.parent.name)
    if game == "tic-tac-toe":  # it is a part of Costa, and knows its own path
        return emulator, "-c", f"mount c {folder.parent}", "-c", "c:", "-c", "cd costa", \
            "-c", "tictac /DEV"
    return emulator, folder / program.name


def miss_px(booth, x, y):
    """How far from a finger there a cursor's corner comes, in pixels of 640x480; at most 99."""
    def near_after_hover(*place):
        booth.do("tap %d %d" % place, "wait idle", "sleep 400")
        return part(look(booth), x - 45, y - 45, 90, 90)

    booth.do("try bind.tap none", "try touch.double_tap_ms 0")
    before, during, after = (near_after_hover(*place) for place in (AWAY, (x, y), AWAY))
    booth.do("try")
    rows, columns = (differs(before, during) & differs(after, during)).nonzero()
    if len(rows) == 0:
        return 99
    return round(max(abs(columns.min() - 45), abs(rows.min() - 45)) * 480 / 800)


def assert_under_finger(booth, game):
    allowed_px = 20 if game == "shufflev" else 4  # a cell of text is 19 high
    # It may still be loading, and a piece may move there.
    for place in PLACES:
        wait_until(lambda: miss_px(booth, *place) <= allowed_px, f"the cursor at {place}")


def start(rig, *command, flags=()):
    booth = launch(rig, *command, flags=flags)
    wait_until(lambda: share(part(look(booth), *ROOM), (0, 0, 0)) < 0.3, "its picture", LOADING_S)
    return booth


@emulators
@pytest.mark.parametrize("game", PROGRAMS)
def test_the_cursor_is_under_the_finger(rig, request, game, emulator):
    if (game, emulator) in MISS_AS_SHIPPED:
        request.applymarker(pytest.mark.xfail(strict=True, reason="it needs The cursor misses"))
    booth = start(rig, *command_for(rig, emulator, game))
    assert (booth.status("picture.width"), booth.status("picture.height")) == (1067, 800)
    assert_under_finger(booth, game)


def touch_text_cursor(booth):
    """It is a cell whose blue or green is inverted. The watcher does not make it out."""
    for _ in range(3):
        wait_until(lambda: "fit-place" in targets(booth), "the question", 60)
        booth.do("sleep 600")
        x, y, width, height = box(booth.screenshot(), (170, 85, 0), (170, 0, 170))
        booth.do(f"tap {x + width // 2} {y + height // 2}")
    wait_until(lambda: "fit-keep" in targets(booth), "the trial")
    booth.press("fit-keep")


@emulators
@pytest.mark.parametrize("game", PROGRAMS)
def test_a_cursor_that_misses_is_found(rig, game, emulator):
    """Mine Mayhem misses without its profile. The others are given a wrong gain."""
    wrong = "[relative]\nenabled = true\ngain_x = 1.5\ngain_y = 1.5\n[gain 640x400]\nx = 1.5\n"
    text = f"[profile]\ninclude = {emulator}\n" + ("" if game == "mine-mayhem" else wrong)
    command = command_for(rig, emulator, game)
    flags = ["--profile", rig.write("wrong.ini", text)]
    booth = start(rig, *command, flags=flags)
    assert all(miss_px(booth, *place) > 20 for place in PLACES)
    choose(booth, "menu-settings", "settings-problems", "settings-cursor")
    if game == "shufflev":
        touch_text_cursor(booth)
    wait_until(lambda: booth.status("match.saved"), "it to be saved", 40)
    print(Path(booth.status("match.saved")).read_text())
    booth.process.stop()
    assert_under_finger(start(rig, *command, flags=flags), game)


CELLS = list(itertools.product(range(8), repeat=2))
BROWN = 101, 48, 0
DIGITS = {1: (0, 0, 255), 2: (0, 153, 0), 3: (255, 0, 0), 4: (0, 0, 153), 5: (153, 0, 0)}


def middle_of(cell):
    return round(546 + cell[0] * 80 / 3), round(162 + cell[1] * 80 / 3)


def read_field(booth):
    """Each open cell's number."""
    booth.do("tap 1050 700")  # the cursor would hide some
    wait_until(lambda: share(part(look(booth), 1050, 700, 16, 16), BROWN) < 0.8, "the cursor")
    picture = look(booth)
    field = {}
    for cell in CELLS:
        x, y = middle_of(cell)
        face = part(picture, x - 13, y - 13, 26, 26)
        if share(face, (255, 255, 255)) < 0.04:
            digit = max(DIGITS, key=lambda digit: share(face, DIGITS[digit]))
            field[cell] = digit if share(face, DIGITS[digit]) > 0.05 else 0
    return field


def safe_cells(field):
    closed_around = {cell: {other for other in CELLS if other not in field
                            and max(abs(other[0] - cell[0]), abs(other[1] - cell[1])) == 1}
                     for cell in field}
    mines = set().union(*(near for cell, near in closed_around.items() if len(near) == field[cell]))
    return set().union(*(near - mines for cell, near in closed_around.items()
                         if len(near & mines) == field[cell]))


def test_mine_mayhem_is_set_up_and_won(rig):
    """Its cells are 16 pixels across, and one miss loses. A field that needs a guess is left."""
    command = command_for(rig, "dosbox", "mine-mayhem")
    booth = start(rig, *command, flags=["--profile", "dosbox"])
    wait_for_colour(booth, (700, 500, 200, 200), BROWN)
    choose(booth, "menu-settings", "settings-problems", "settings-cursor")
    wait_until(lambda: booth.status("match.saved"), "it to be saved", 40)
    booth.wait_status("message", None)  # it lies over the field

    def asks_for_name():
        return share(part(look(booth), 300, 380, 680, 200), BROWN) < 0.9

    def play():
        booth.do("tap 640 120", "tap %d %d" % middle_of((4, 4)))  # the face, and a first cell
        tapped = set()
        while not asks_for_name() and (cells := safe_cells(read_field(booth)) - tapped):
            tapped |= cells
            booth.do(*("tap %d %d" % middle_of(cell) for cell in cells), "wait idle", "sleep 300")
        return asks_for_name()

    wait_until(play, "a win, which asks for a name", 600)
    types(booth, "glass\n")
    wait_until(lambda: share(part(look(booth), 355, 148, 80, 22), DIGITS[1]) > 0.03,
               "the name, in blue, at the head of its fastest times")
