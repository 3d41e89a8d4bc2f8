"""Windows programs: Wine's own minesweeper and file manager, and two that the tests compile."""

from pathlib import Path

import pytest

from harness import wait_equal, wait_until
from harness.picture import box
from sight import LOADING_S, cursor_errors_px, find_cursor, look, part, share, start

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("wine")]

# The board's window is 154x201, shown three times the size. A cell is 16 px.
BOARD_LEFT, BOARD_TOP, CELL_PX = 15, 156, 48
SECOND_NAME = 170, 107, 40, 14
GAME_BLUE = 0, 0, 255
FACE = 245, 245, 245  # of a dialog
CELL_GREEN, FLAG_RED = (0, 128, 0), (255, 0, 0)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    return tmp_path_factory.mktemp("wine")


def start_wine(rig, prefix, title, *program, mode, profile="winemine", **options):
    env = {"WINEPREFIX": prefix, "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}
    rig.callback(rig.run, "wineserver", "--kill", env=env)
    booth = start(rig, profile, "wine", *program, mode=mode, env=env, **options)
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
    booth.do("touch down 1 184 113", "touch after 60 up 1", "touch after 90 down 1 194 120",
             "touch after 60 up 1")
    booth.wait_status("game.title", "beta")


def test_a_name_costs_two_touches_beyond_its_keys(rig, prefix):
    rig.use_safe_profile()
    note = rig.write("note.txt", "")
    options = {"mode": "1280x800", "profile": "unknown"}
    booth = start_wine(rig, prefix, "note", "notepad", note.name, **options)
    three_fingers = "touch down 1 500 200 down 2 600 200 down 3 700 200", "touch up 1 up 2 up 3"
    booth.do("set touch.multi_tap_ms 5000", "tap 400 100", *three_fingers)
    booth.wait_status("page", "keyboard")
    booth.press("key-a", "key-d", "key-a", "key-Control_L", "key-s")
    booth.do(*three_fingers)
    booth.wait_status("page", "none")
    wait_equal(note.read_text, "ada")


WRAPPER = '#!/bin/sh\nwhile [ "$1" != -- ]; do shift; done\nshift\n"$@"\n'
PROTON = '#!/bin/sh\nshift\nwine "$@"\nexec wineserver --wait\n'
STORES = {
    "Steam": ({"SteamAppId": 400, "LD_LIBRARY_PATH": "/nowhere/steam-runtime"}, "steam+400", [
        "reaper", "SteamLaunch", "AppId=400", "--", "steam-launch-wrapper", "--",
        "runtime/_v2-entry-point", "--verb=waitforexitandrun", "--",
        "Proton 9.0 (Beta)/proton", "waitforexitandrun", "winemine.exe"]),
    "Lutris": ({"LUTRIS_GAME_UUID": "1f0c"}, "wine+winemine.exe", [
        "gamemoderun", "runners/wine-ge/bin/wine", "winemine.exe"]),
    "Heroic": ({"HEROIC_APP_NAME": "Quail"}, "heroic+quail", [
        "runners/wine-ge/bin/wine", "winemine.exe", "-AUTH_PASSWORD=s3cret", "-epicapp=Quail"]),
}
STAND_INS = {
    "reaper": WRAPPER, "steam-launch-wrapper": WRAPPER, "runtime/_v2-entry-point": WRAPPER,
    "Proton 9.0 (Beta)/proton": PROTON, "gamemoderun": '#!/bin/sh\nexec "$@"\n',
    "runners/wine-ge/bin/wine": '#!/bin/sh\nexec wine "$@"\n',
}


@pytest.mark.parametrize("store", STORES)
def test_a_game_plays_behind_a_command_of_a_stores_shape(rig, prefix, store):
    own, name, words = STORES[store]
    for path, text in STAND_INS.items():
        rig.write(f"store/{path}", text).chmod(0o755)
    command = [rig.folder / "store" / word if word in STAND_INS else word for word in words]
    env = {"WINEPREFIX": prefix, "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}
    rig.callback(rig.run, "wineserver", "--kill", env=env)
    booth = rig.booth(*command, flags=["--fullscreen"], env={**env, **own},
                      host=rig.wayland_host(462, 603), settings={"game.stop_timeout_ms": 100})
    wait_until(lambda: booth.status("game.title") == "WineMine", "its window", LOADING_S)
    booth.wait_status("profile", "winemine")
    wait_until(lambda: len(cells(booth, CELL_GREEN)) == 81, "the board")
    booth.do(f"long-press {centre(7, 2)}")
    wait_equal(lambda: cells(booth, FLAG_RED), {(7, 2)})
    assert booth.status("game.name") == name


def compile_for_windows(rig, name):
    source = Path(__file__).with_name("programs") / f"{name}.c"
    libraries = "-mwindows", "-ldinput8", "-ldxguid"
    compiler = "x86_64-w64-mingw32-gcc"
    rig.run(compiler, "-o", f"{name}.exe", source, *libraries, status=0, timeout=120)
    return f"{name}.exe"


def test_random_taps_put_a_directinput_cursor_under_the_finger(rig, prefix):
    program = compile_for_windows(rig, "dinput"), 1.5, 0.75
    options = {"mode": "1280x800", "profile": "wine-dinput", "controls": False}
    booth = start_wine(rig, prefix, "dinput", *program, **options)
    booth.do("set relative.gain_x 1.5", "set relative.gain_y 0.75")
    booth.wait_status("pointer.constraint", "locked")
    wait_until(lambda: find_cursor(booth), "its cursor")
    assert max(cursor_errors_px(booth, 100, 640)) <= 4


def settled_box(booth, colour):
    """Where that colour is, once it fills the picture."""
    found, picture = box(booth.screenshot(), colour), booth.status("picture")
    return found if found == tuple(picture[key] for key in ("x", "y", "width", "height")) else None


def test_a_launchers_dialog_then_its_game_then_its_error_box_each_take_a_tap(rig, prefix):
    program = "start", compile_for_windows(rig, "launcher")
    booth = start_wine(rig, prefix, "Launcher", *program, mode="1280x800", controls=False)

    def tap_the_button(area):
        x, y, width, height = area
        booth.do(f"tap {x + width // 2} {y + height * 3 // 4}")

    tap_the_button(wait_until(lambda: box(booth.screenshot(), (255, 255, 255), FACE), "a dialog"))
    booth.wait_status("game.title", "Game")
    game = wait_until(lambda: settled_box(booth, GAME_BLUE), "the game")
    booth.do("tap 200 200")
    error_box = wait_until(lambda: box(booth.screenshot(), FACE), "the error box")
    assert box(booth.screenshot(), GAME_BLUE) == game
    tap_the_button(error_box)
    assert booth.process.wait(60) == 17
