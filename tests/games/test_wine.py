"""Windows programs: Wine's own minesweeper and file manager."""

import pytest

from harness import wait_equal, wait_until
from sight import LOADING_S, look, part, share, start

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("wine")]

# The board's window is 154x201, shown three times the size. A cell is 16 px.
BOARD_LEFT, BOARD_TOP, CELL_PX = 15, 156, 48
SECOND_NAME = 170, 107, 40, 14
CELL_GREEN, FLAG_RED = (0, 128, 0), (255, 0, 0)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    return tmp_path_factory.mktemp("wine")


def start_wine(rig, prefix, title, *program, mode):
    env = {"WINEPREFIX": prefix, "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}
    rig.callback(rig.run, "wineserver", "--kill", env=env)
    booth = start(rig, "winemine", "wine", *program, mode=mode, env=env)
    wait_until(lambda: title in (booth.status("game.title") or ""), title, LOADING_S)
    return booth


def cell(picture, column, row):
    return part(picture, BOARD_LEFT + column * CELL_PX, BOARD_TOP + row * CELL_PX, CELL_PX, CELL_PX)


def cells(booth, colour):
    picture = look(booth)
    places = ((column, row) for column in range(9) for row in range(9))
    return {place for place in places if share(cell(picture, *place), colour) > 0.08}


def centre(column, row):
    return f"{BOARD_LEFT + (column + 0.5) * CELL_PX} {BOARD_TOP + (row + 0.5) * CELL_PX}"


def test_a_long_press_flags_and_a_tap_opens_the_cell_under_the_finger(rig, prefix):
    booth = start_wine(rig, prefix, "WineMine", "winemine", mode="462x603")
    wait_equal(lambda: len(cells(booth, CELL_GREEN)), 81)
    booth.do(f"long-press {centre(7, 2)}")
    wait_equal(lambda: cells(booth, FLAG_RED), {(7, 2)})
    assert len(cells(booth, CELL_GREEN)) == 81

    booth.do(f"tap {centre(0, 8)}")
    wait_until(lambda: share(cell(look(booth), 0, 8), (0, 0, 0)) > 0.5, "the cell to open")


def test_a_sloppy_double_tap_opens_the_folder_under_the_finger(rig, prefix):
    for name in "alpha", "beta":
        (rig.folder / "folders" / name).mkdir(parents=True)
    path = "Z:" + str(rig.folder / "folders").replace("/", "\\")
    booth = start_wine(rig, prefix, "folders", "explorer", path, mode="800x600")
    wait_until(lambda: share(part(look(booth), *SECOND_NAME), (255, 255, 255)) < 0.98, "the list")
    # Windows allows one pixel between the clicks.
    booth.do("tap 184 113", "sleep 60", "tap 194 120")
    booth.wait_status("game.title", "beta")
