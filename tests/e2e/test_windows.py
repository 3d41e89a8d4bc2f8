"""Every window where it belongs, whatever its role, size or number."""

import os
import re
import resource
import signal

import pytest

from harness import TAPBOOTH, wait_equal, wait_until
from harness.picture import DIALOG, POPUP, box, probe_box
from harness.probe import click
from harness.process import xwayland_pid

TYPES = "normal", "utility", "dialog", "splash", "toolbar", "tooltip", "notification", "menu"
WHOLE = {"x": 0, "y": 0, "width": 1280, "height": 720}


def open_window(game, kind, area, unmanaged=False):
    game.probe.do("window %d %d %d %d %d %d" % (TYPES.index(kind), unmanaged, *area))
    game.probe.wait_for("shown", window="dialog")


def shown(game, colour=DIALOG):
    return wait_until(lambda: box(game.booth.screenshot(), colour), "the window")


def game_area(booth):
    return {key: booth.status("game")[key] for key in WHOLE}


def clicks(probe):
    return [(event.window, *event.at) for event in probe.events("button", state="down")]


@pytest.mark.parametrize("kind", ["utility", "dialog", "splash", "toolbar"])
def test_a_window_with_a_role_floats_above_the_game(rig, kind):
    game = rig.play("x11")
    open_window(game, kind, (0, 0, 300, 200))
    assert shown(game) == (490, 260, 300, 200)
    assert game_area(game.booth) == game.booth.status("picture") == WHOLE
    assert bool(game.probe.events("focus", window="dialog")) == (kind == "dialog")
    assert not game.booth.status("menu_open")
    assert clicks(game.touch("tap 500 280", "tap 200 600")) == [
        ("dialog", 10, 20), ("main", 200, 600)
    ]


def test_a_tap_moves_the_keyboard_to_a_utility_window_and_back(rig):
    game = rig.play("x11")
    open_window(game, "utility", (0, 0, 300, 200))
    shown(game)
    game.touch("tap 500 280").wait_for("focus", window="dialog", state="in")
    game.touch("tap 200 600").wait_for("focus", window="main", state="in")


@pytest.mark.parametrize("kind", ["normal", "tooltip", "notification"])
def test_a_notice_over_the_games_edge_neither_shrinks_it_nor_stops_scrolling(rig, kind):
    game = rig.play("x11")
    open_window(game, kind, (1200, 680, 300, 100), unmanaged=True)
    assert shown(game) == (1200, 680, 80, 40)
    assert game_area(game.booth) == game.booth.status("picture") == WHOLE
    game.booth.do("touch down 1 600 300", "touch move 1 1272 300")
    game.probe.wait_for("motion", x=1279, y=300)


@pytest.mark.parametrize("kind", ["menu", "normal"])
def test_a_menu_over_the_games_edge_is_brought_inside_and_stops_scrolling(rig, kind):
    game = rig.play("x11", "--size=640x720")
    game.touch("tap 400 600")  # an unmanaged window with no type is a menu if a click opened it
    open_window(game, kind, (580, 100, 200, 100), unmanaged=True)
    wait_equal(lambda: box(game.booth.screenshot(), DIALOG), (320 + 440, 100, 200, 100))
    assert game.booth.status("edge.suppressed_by") == ["menu"]
    assert game.booth.status("game.width") == 640
    assert clicks(game.touch("tap 910 150")) == [("dialog", 150, 50)]


def test_another_programs_window_far_off_the_screen_changes_nothing(rig):
    game = rig.play("x11")
    stray = rig.probe("x11", "--do=window 0 1 5000 5000 40 30", "--do=hide-main")
    rig.spawn(*stray.command, env=game.booth.env)
    stray.wait_for("shown", window="dialog")
    game.booth.wait_frames(10)
    assert probe_box(game.booth.screenshot()) == (0, 0, 1280, 720)
    assert not game.booth.status("menu_open")
    assert game.touch("tap 400 300").buttons() == click(400, 300)


def test_a_dialog_larger_than_the_screen_is_shrunk_with_all_of_it_in_reach(rig):
    game = rig.play("x11")
    open_window(game, "dialog", (0, 0, 2000, 1440))
    x, y, width, height = shown(game)
    assert (x, width, height) == pytest.approx((140, 1000, 720), abs=2)
    assert game_area(game.booth) == WHOLE
    assert clicks(game.touch("tap 1100 690")) == [("dialog", 1920, 1380)]
    # Beside it, as on the bars beside a game, a tap reaches the nearest edge and nothing inside.
    assert clicks(game.touch("tap 1200 300")) == [("dialog", 1999, 600)]


@pytest.mark.parametrize("size", [["--size=800x600"], []], ids=["its own size", "picture.size"])
def test_a_game_larger_than_the_screen_is_all_in_reach(rig, system, size):
    settings = {"output.mode": "800x480", "picture.size": "auto" if size else "800x600"}
    game = rig.play(system, *size, settings=settings)
    game.booth.wait_status("game.height", 600)
    assert game.touch("tap 400 448").buttons() == click(400, 560)


def test_a_turned_panel_offers_landscape_modes(rig):
    game = rig.play("x11", settings={"output.mode": "800x1280", "output.transform": "90"})
    listing = rig.run("xrandr", env=game.booth.env, status=0).stdout
    assert {"1280x800", "800x600", "640x480"} <= set(re.findall(r"^ +(\d+x\d+)", listing, re.M))


def test_a_request_to_activate_brings_a_window_back(rig, system):
    game = rig.play(system, "--title=first")
    second = rig.probe(system, "--title=second")
    rig.spawn(*second.command, env=game.booth.env)
    second.wait_for("focus", state="in")
    assert game.booth.status("game.title") == "second"
    game.probe.forget()
    game.probe.do("activate")
    game.probe.wait_for("focus", state="in")
    assert game.booth.status("game.title") == "first"
    assert game.touch("tap 400 300").buttons() == click(400, 300)


def test_a_real_mouse_shows_an_arrow_over_a_game_that_sets_no_cursor(rig):
    host = rig.wayland_host()
    game = rig.play("sdl", env={"SDL_VIDEODRIVER": "x11"}, host=host)
    for x in 400, 410:
        host.do(f"mouse {x} 300")
        game.probe.wait_for("motion", x=x, y=300)
    game.booth.wait_frames(5)
    game.booth.wait_status("cursor.drawn", True)


def test_a_burst_of_x11_windows_is_taken_in(rig):
    game = rig.play("x11")
    game.probe.do("crowd 600 0")
    game.probe.wait_for("shown", 600)
    game.booth.do("wait idle")
    assert clicks(game.touch("tap 100 100")) == [("main", 100, 100)]


def test_an_xwayland_that_stops_answering_is_ended_and_the_game_restarted(rig):
    game = rig.play("x11", settings={"game.restart": "always"})
    pid = xwayland_pid(game.booth)
    os.kill(pid, signal.SIGSTOP)
    try:
        # In the end these fill its socket, and wlroots waits for room.
        while "Xwayland" not in game.booth.process.output.partition("tapbooth:")[2]:
            game.booth.do(*["focus off", "focus on"] * 50)
    finally:
        os.kill(pid, signal.SIGCONT)
    game.probe.wait_for("ready")
    game.booth.do("wait window")
    assert game.touch("tap 400 300").buttons() == click(400, 300)


def test_hundreds_of_x11_windows_run_out_of_no_descriptors(rig):
    launcher = rig.write("limited", f'#!/bin/sh\nulimit -Sn 256\nexec "{TAPBOOTH}" "$@"\n')
    launcher.chmod(0o755)
    game = rig.play("x11", program=launcher)
    assert resource.prlimit(game.probe.pid, resource.RLIMIT_NOFILE)[0] == 256
    game.probe.do("crowd 260 1")
    game.probe.wait_for("shown", 260)
    assert clicks(game.touch("tap 100 100")) == [("main", 100, 100)]


def test_a_restart_with_hundreds_of_popups_open_brings_the_game_back(rig):
    game = rig.play("wayland")
    game.probe.do("popups 400")
    shown(game, POPUP)
    game.booth.do("restart", "wait window")
    game.probe.wait_for("ready")
    assert game.touch("tap 150 150").buttons() == click(150, 150)
