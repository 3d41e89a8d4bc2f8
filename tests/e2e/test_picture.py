"""One transform serves picture and input: each test checks a screenshot and a click."""

import re
import signal

import pytest

from harness import wait_equal, wait_until
from harness.menu import choose, move_zoom
from harness.picture import BLACK, BLUE, DIALOG, GREEN, POPUP, RED, YELLOW, box, probe_box
from harness.probe import click, stroke
from harness.rig import Game

FULL_HD = {"output.mode": "1920x1080"}
TRANSFORMS = ["normal", "90", "180", "270", "flipped", "flipped-90", "flipped-180", "flipped-270"]


def wait_for_picture(booth, expected):
    """Placing rounds to whole logical pixels."""
    wait_equal(lambda: probe_box(booth.screenshot()), pytest.approx(expected, abs=2))


def test_a_game_fills_the_output(rig, system):
    game = rig.play(system)
    wait_equal(lambda: probe_box(game.booth.screenshot()), (0, 0, 1280, 720))


@pytest.mark.parametrize(
    "scaling, picture, finger",
    [
        ("fit", (240, 0, 1440, 1080), "600 270"),
        ("integer", (560, 240, 800, 600), "760 390"),
        ("stretch", (0, 0, 1920, 1080), "480 270"),
    ],
)
def test_a_fixed_size_game_is_scaled(rig, system, scaling, picture, finger):
    game = rig.play(system, "--size=800x600", settings={**FULL_HD, "picture.scaling": scaling})
    wait_for_picture(game.booth, picture)
    assert game.touch("tap 960 540").buttons() == click(400, 300)
    assert game.touch(f"tap {finger}").buttons() == click(200, 150)


def test_a_scaled_picture_does_not_fade_into_its_bars(rig, system):
    game = rig.play(system, "--size=320x240", settings=FULL_HD)
    wait_equal(lambda: probe_box(game.booth.screenshot()), (240, 0, 1440, 1080))


@pytest.mark.parametrize("name, blends", [("nearest", False), ("linear", True)])
def test_the_filter_decides_whether_pixels_blend(rig, name, blends):
    game = rig.play("wayland", "--size=160x120", settings={"picture.filter": name})
    colours = {colour for _, colour in game.booth.screenshot().getcolors(1 << 16)}
    assert colours >= {BLACK, RED, GREEN, BLUE, YELLOW}
    assert (len(colours) > 5) == blends


def test_a_touch_on_the_bars_is_ignored_and_one_that_moves_there_is_clamped(rig):
    game = rig.play("wayland", "--size=800x600", settings=FULL_HD)
    assert game.booth.ask("tap 100 540")["code"] == "undelivered"
    game.settle()
    assert game.probe.events("motion", "button") == []
    assert game.touch("drag 960 540 100 540").buttons() == stroke(400, 300, 0, 300)


def test_a_resizable_game_is_given_the_size_in_the_settings(rig, system):
    game = rig.play(system, settings={"picture.size": "400x400"})
    wait_for_picture(game.booth, (280, 0, 720, 720))
    assert game.touch("tap 460 180").buttons() == click(100, 100)


def test_a_game_that_changes_its_size_is_refitted(rig, system):
    game = rig.play(system, "--size=800x600")
    game.probe.do("resize 400 400")
    wait_for_picture(game.booth, (280, 0, 720, 720))
    assert game.touch("tap 460 180").buttons() == click(100, 100)


@pytest.mark.parametrize("side", [400, 1440])
def test_a_game_that_opens_its_window_anew_at_each_resize_is_left_its_size(rig, system, side):
    probe = rig.probe(system, f"--size={side}x{side}", "--reopen")
    game = Game(rig.booth(*probe.command), probe)
    wait_for_picture(game.booth, (280, 0, 720, 720))
    game.booth.script("wait still")
    assert game.touch("tap 640 360").buttons() == click(side // 2, side // 2)


def test_a_game_that_opens_its_window_anew_as_it_starts_is_still_given_a_size(rig, system):
    game = rig.play(system, settings={"picture.size": "400x400"})
    for _ in range(3):
        game.probe.do("hide")
        wait_equal(lambda: game.booth.status("game.window"), None)
        game.probe.do("show")
        wait_equal(lambda: game.booth.status("game.width"), 400)


def test_an_sdl_game_on_x11_switches_video_mode_and_back(rig):
    game = rig.play("sdl", "--fps=20")
    wait_for_picture(game.booth, (0, 0, 1280, 720))
    assert game.booth.status("game.window") == "x11"

    game.probe.do("mode 640 480")
    wait_for_picture(game.booth, (160, 0, 960, 720))
    assert game.touch("tap 640 360").buttons() == click(320, 240)
    assert game.touch("tap 400 180").buttons() == click(160, 120)

    game.probe.do("desktop")
    wait_for_picture(game.booth, (0, 0, 1280, 720))
    assert game.touch("tap 200 500").buttons() == click(200, 500)


@pytest.mark.parametrize("transform", TRANSFORMS)
def test_a_finger_on_a_rotated_screen_hits_what_it_sees(rig, transform):
    """The host plays the panel: its screenshot and its touches are both unrotated."""
    host = rig.wayland_host()
    game = rig.play("wayland", host=host, settings={"output.transform": transform})
    width, height = (720, 1280) if transform.endswith(("90", "270")) else (1280, 720)
    wait_equal(lambda: probe_box(game.booth.screenshot()), (0, 0, width, height))

    panel = wait_until(lambda: box(shot := host.screenshot(), YELLOW) and shot, "the picture")
    assert (probe_box(panel) is not None) == (transform == "normal")
    expected = []
    for colour, across, down in (RED, 1, 1), (GREEN, 3, 1), (BLUE, 1, 3):
        x, y, patch_width, patch_height = box(panel, colour)
        host.do(f"down 0 {x + patch_width / 2} {y + patch_height / 2}", "frame", "up 0", "frame")
        expected += click(width * across // 4, height * down // 4)
    wait_equal(game.probe.buttons, expected)


@pytest.mark.parametrize("size", [None, "640x360"])
@pytest.mark.parametrize(
    "window, colour, width, height", [("popup", POPUP, 200, 100), ("dialog", DIALOG, 300, 200)]
)
def test_popups_and_dialogs_show_above_the_game_and_take_input(
    rig, system, size, window, colour, width, height
):
    scale = 2 if size else 1
    options = [f"--size={size}"] if size else []
    game = rig.play(system, *options, settings={"picture.filter": "nearest"})
    game.probe.do(window)
    x, y, *shown = wait_until(lambda: box(game.booth.screenshot(), colour), f"the {window}")
    assert shown == [width * scale, height * scale]
    if window == "popup":
        assert (x, y) == (100 * scale, 100 * scale)

    presses = game.touch(f"tap {x + 30 * scale} {y + 40 * scale}").events("button")
    assert [(event.window, event.at) for event in presses] == [(window, (30, 40))] * 2

    game.probe.do("dismiss")
    wait_equal(lambda: box(game.booth.screenshot(), colour), None)
    presses = game.touch("tap 1000 600", "key a").events("button")
    assert [(event.window, event.at) for event in presses] == [
        ("main", (1000 // scale, 600 // scale))
    ] * 2
    assert game.probe.keys() == [("a", "down"), ("a", "up")]


def test_a_launchers_window_gives_way_to_the_games_and_comes_back(rig, system):
    launcher = rig.play(system, "--size=400x400", "--title=launcher")
    game = rig.probe(system, "--title=game")
    process = rig.spawn(*game.command, env=launcher.booth.env)
    wait_for_picture(launcher.booth, (0, 0, 1280, 720))
    launcher.touch("tap 100 500")
    wait_equal(game.buttons, click(100, 500))
    assert launcher.probe.buttons() == []

    process.stop()
    wait_for_picture(launcher.booth, (280, 0, 720, 720))
    assert launcher.touch("tap 460 180").buttons() == click(100, 100)


def test_an_x11_window_shows_when_its_picture_arrives_before_its_name(rig):
    game = rig.play("x11", "--fps=0")
    game.booth.process.signal(signal.SIGSTOP)
    # The cursor makes Xwayland's Wayland socket the first that tapbooth finds waiting.
    game.probe.do("cursor 0", "sync", "popup", "sync", "sync")
    game.booth.process.signal(signal.SIGCONT)
    wait_until(lambda: box(game.booth.screenshot(), POPUP), "the popup")


def test_a_zoomed_game_stays_on_the_output(rig):
    game = rig.play("sdl", env={"SDL_VIDEODRIVER": "wayland", "WAYLAND_DEBUG": "client"})
    choose(game.booth, "menu-magnifier", "magnifier-more")
    move_zoom(game.booth, 1, 1)
    game.booth.wait_frames(10)
    game.probe.do("sync")
    assert re.findall(r"\.(enter|leave)\(wl_output", game.booth.process.output) == ["enter"]
