"""Simutrans, without its profile, set up and played from the glass alone."""

import pytest

from harness import wait_until
from harness.menu import choose, on_glass, targets
from sight import LOADING_S, differs, look, part, share

pytestmark = pytest.mark.slow

DIALOG_BLUE, WHITE = (214, 234, 247), (255, 255, 255)
WELCOME, NEW_GAME_DIALOG = (440, 440, 100, 60), (550, 170, 140, 110)
NEW_GAME, START_GAME = "493 298", "388 348"
YEAR, YEAR_ARROW = (454, 259, 36, 12), (498, 265)  # the arrow is 10 pixels, or 1.6 mm, across
CLOCK = (0, 785, 260, 14)
SAVE_DIALOG, FILE_NAME = (400, 130, 200, 50), (414, 53, 196, 7)  # above the keyboard


def wait_for_dialog(booth, area, shown=True):
    wait_until(lambda: (share(part(look(booth), *area), DIALOG_BLUE) > 0.8) == shown,
               "a dialog to come or go", LOADING_S)
    booth.wait_frames(5)


def start(rig):
    settings = {"output.mode": "1280x800", "touch.px_per_mm": None, "game.stop_timeout_ms": 100,
                "game.match": "false"}
    booth = rig.booth("simutrans", "-nosound", "-nomidi", "-lang", "en", settings=settings)
    wait_until(lambda: booth.status("game.window"), "the game's window", LOADING_S)
    wait_for_dialog(booth, WELCOME)
    return booth


def is_paused(booth):
    before = part(look(booth), *CLOCK)
    booth.wait_frames(30)
    return not differs(before, part(look(booth), *CLOCK)).any()


def hold_key_until(booth, name, condition):
    booth.do("touch down 1 %d %d" % booth.control_centre(name))
    wait_until(lambda: condition(share(part(look(booth), *FILE_NAME), WHITE)), f"{name} to repeat")
    booth.do("touch up 1")


def test_the_tablet_alone_is_enough_and_all_is_kept(rig):
    booth = start(rig)
    choose(booth, "menu-settings", "settings-zoom", *["setting-speed.zoom-less"] * 3, "menu-back",
           "settings-keyboard", "setting-keyboard.layout", "value-es", "menu-close")

    booth.do(f"tap {NEW_GAME}")
    wait_for_dialog(booth, NEW_GAME_DIALOG)
    year = part(look(booth), *YEAR)
    choose(booth, "menu-magnifier")
    booth.do("tap %f %f" % on_glass(booth, *YEAR_ARROW))
    booth.press("magnifier-close")
    wait_until(lambda: differs(year, part(look(booth), *YEAR)).any(), "another year")
    booth.do(f"tap {START_GAME}")
    wait_for_dialog(booth, NEW_GAME_DIALOG, shown=False)
    wait_until(lambda: not is_paused(booth), "the new map", LOADING_S)

    choose(booth, "menu-settings", "settings-layout", "editor-add", "key-p", "editor-label",
           "key-Shift_L", *(f"key-{letter}" for letter in "pause"), "key-Return", "editor-done")
    booth.press("button-p")
    wait_until(lambda: is_paused(booth), "the pause")

    choose(booth, "menu-keyboard", "keyboard-dock", "key-Control_L", "key-s")
    wait_for_dialog(booth, SAVE_DIALOG)
    hold_key_until(booth, "key-m", lambda blank: blank < 0.8)
    hold_key_until(booth, "key-BackSpace", lambda blank: blank > 0.985)
    booth.press(*(f"key-{key}" for key in "Shift_L a ntilde o space 1 period b Return".split()))
    wait_until(lambda: list(rig.folder.glob("**/Año 1.b.sve")), "the saved game", LOADING_S)

    choose(booth, "menu-quit")
    booth.do("sleep 400")  # or the two are a double tap, which confirms nothing
    booth.control.send("tap %d %d" % booth.control_centre("menu-quit"))
    wait_until(lambda: not booth.process.running, "the end")

    booth = start(rig)
    assert booth.do("get speed.zoom")["value"] == "0.25"
    assert targets(booth)["button-p"]["label"] == "Pause"
    choose(booth, "menu-keyboard")
    assert targets(booth)["key-ntilde"]["label"] == "ñ"
