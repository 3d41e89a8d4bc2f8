"""Dense screens: the size that the game gets, the lens, and the keyboard of an unknown game."""

import pytest

from harness import wait_equal, wait_until
from harness.menu import choose, targets
from harness.picture import box, probe_box
from harness.probe import click
from harness.rig import PATIENT

DENSE = {"output.mode": "2800x1752", "touch.px_per_mm": 10.8}
THREE_FINGER_TAP = "touch down 1 500 100 down 2 600 100 down 3 700 100", "touch up 1 up 2 up 3"
ACCENT = 255, 194, 61


def game_size(booth):
    game = booth.status("game")
    return game["width"], game["height"]


@pytest.mark.parametrize("mode, px_per_mm, size", [
    ("2800x1752", 10.8, (1400, 876)), ("1800x1200", 8.5, (1200, 800)),
    ("1280x800", 8.5, (1280, 800))])
def test_a_game_gets_pixels_for_fingers_and_fills_the_screen(rig, system, mode, px_per_mm, size):
    game = rig.play(system, "--fps=5", settings={"output.mode": mode, "touch.px_per_mm": px_per_mm})
    width, height = map(int, mode.split("x"))
    assert game_size(game.booth) == size
    assert game.touch(f"tap {width // 2} {height // 2}").buttons() == click(
        size[0] // 2, size[1] // 2)
    wait_equal(lambda: probe_box(game.booth.screenshot()), (0, 0, width, height))


def test_a_size_or_a_scale_that_is_set_is_obeyed(rig):
    booth = rig.play("wayland", "--fps=5", settings=DENSE).booth
    assert booth.do("get output.scale")["value"] == "auto"
    for setting, size in [("output.scale 1", (2800, 1752)), ("output.scale auto", (1400, 876)),
                          ("picture.size 1920x1080", (1920, 1080))]:
        booth.do(f"set {setting}")
        wait_equal(lambda: game_size(booth), size)


def test_integer_scaling_counts_the_screens_own_pixels(rig):
    booth = rig.play("x11", "--fps=5", "--size=640x480",
                     settings={**DENSE, "picture.scaling": "integer"}).booth
    wait_equal(lambda: probe_box(booth.screenshot()), (440, 156, 1920, 1440))


def test_turning_the_screen_from_outside_leaves_the_scale_automatic(rig):
    booth = rig.play("wayland", "--fps=5", settings=DENSE).booth
    rig.run("wlr-randr", "--output", "HEADLESS-1", "--transform", "90", env=booth.env, status=0)
    wait_equal(lambda: game_size(booth), (876, 1400))
    assert booth.do("get output.scale")["value"] == "auto"


def test_a_finger_that_hovers_slowly_has_a_lens_and_another_clicks_there(rig):
    game = rig.play("wayland", settings=PATIENT)
    booth = game.booth
    booth.do("touch down 1 500 500 down 2 600 500", "touch up 2", "touch move 1 700 500")
    wait_until(lambda: box(booth.screenshot(), ACCENT), "the lens's frame")
    x, y, width, height = box(booth.screenshot(), ACCENT)
    assert x + width // 2 == pytest.approx(700, abs=1) and y + height < 500
    creep = [f"touch after 100 move 1 {700 + step} 500" for step in (3, 6, 9)]
    probe = game.touch(*creep, "touch after 100 down 2 900 600", "touch after 80 up 2",
                       "touch after 200 up 1")
    assert probe.buttons() == click(703, 500)
    wait_equal(lambda: box(booth.screenshot(), ACCENT), None)


# The keyboard

def has_keyboard(booth):
    return "key-Return" in targets(booth)


def test_three_fingers_open_and_close_the_keyboard_of_an_unknown_game(rig, system):
    rig.use_safe_profile()
    game = rig.play(system, settings={"touch.px_per_mm": 6, "touch.multi_tap_ms": 5000})
    booth = game.booth
    picture = booth.status("picture")
    booth.do("tap 600 650")
    game.settle()
    assert game.touch(*THREE_FINGER_TAP).buttons() == []
    assert all(key["y"] + key["height"] < 650 for key in targets(booth).values())
    assert has_keyboard(booth) and booth.status("picture") == picture
    booth.press("key-a", "key-Return")
    booth.do("set play.kind adventure")
    assert has_keyboard(booth)
    game.touch(THREE_FINGER_TAP[0].replace(" 100", " 600"), THREE_FINGER_TAP[1])
    assert not has_keyboard(booth)


def test_a_public_kiosk_has_no_such_tap(rig):
    rig.use_safe_profile()
    booth = rig.play("wayland").booth
    assert booth.do("get bind.three_finger_tap")["value"] == "keyboard"
    booth.do("set kiosk.public true")
    assert booth.do("get bind.three_finger_tap")["value"] == "none"


def test_a_request_for_text_that_no_tap_caused_opens_nothing(rig):
    game = rig.play("sdl", env={"SDL_VIDEODRIVER": "wayland", "WAYLAND_DEBUG": "client"})
    assert ".enable()" in game.booth.process.output
    assert game.touch("tap 400 300").buttons() == click(400, 300)
    assert not has_keyboard(game.booth)


# The menu

def test_tiles_keep_their_places_once_the_game_is_known(rig):
    rig.use_safe_profile()
    booth = rig.play("wayland").booth

    def places():
        choose(booth)
        return {name: (tile["x"], tile["y"]) for name, tile in targets(booth).items()}

    before = places()
    booth.press("menu-kind", "kind-adventure", "menu-close")
    booth.do("save")
    assert places() == before


@pytest.mark.parametrize("side, corner", [("left", (200, 360)), ("right", (1080, 360))])
def test_the_first_hint_lies_at_the_menus_edge(rig, side, corner):
    rig.use_safe_profile()
    booth = rig.play("wayland", settings={
        "menu.handle_ms": 1, "menu.side": side, "touch.px_per_mm": 6}).booth
    wait_until(lambda: box(booth.screenshot(), ACCENT), "the hint")
    wait_equal(lambda: booth.screenshot().getpixel((corner[0], corner[1] - 50)), ACCENT)
