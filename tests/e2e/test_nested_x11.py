"""tapbooth in a window of an X server."""

import pytest

from harness import wait_equal
from harness.probe import click, stroke
from harness.rig import PATIENT

POINTER_ROOT = 1  # in place of a window: the keyboard goes to whichever is under the pointer


@pytest.fixture
def host(rig):
    return rig.x11_host(1400, 800)


def focus_another_window(rig, host):
    rig.spawn(*rig.probe("x11", "--title=another", "--size=20x20").command, env=host.env)
    host.xdotool("windowfocus", "--sync", host.find_window("another"))


def test_a_real_mouse_and_keyboard_pass_through(rig, host, system):
    game = rig.play(system, host=host)
    assert game.booth.status("backend") == "x11"
    host.xdotool("mousemove", 3, 300, "click", 3, "click", 4, "key", "shift+a")
    assert game.probe.wait_for("key", code=30).name == "A"
    assert game.probe.buttons() == click(3, 300, "right")
    assert game.probe.notches_up() == 1


def test_a_window_that_is_uncovered_under_a_still_mouse_is_clicked_there(rig, host):
    game = rig.play("wayland", host=host)
    host.xdotool("mousemove", 900, 600, "click", 1)
    wait_equal(game.probe.buttons, click(900, 600))
    cover = rig.probe("x11", "--title=cover", "--size=500x400")
    rig.spawn(*cover.command, env=host.env)
    cover.wait_for("ready")
    host.xdotool("mousemove", 200, 300, "windowunmap", "--sync", host.find_window("cover"))
    game.booth.do("wait idle")
    host.xdotool("click", 1)
    wait_equal(game.probe.buttons, click(900, 600) + click(200, 300))


def test_losing_focus_mid_drag_releases_all_before_the_game_is_told(rig, host, system):
    game = rig.play(system, host=host, flags=["--touch"], settings=PATIENT)
    probe = game.probe
    host.xdotool("keydown", "a", "mousemove", 300, 200, "mousedown", 1, "mousemove", 500, 400)
    probe.wait_for("poll", x=500, y=400, left=1)
    focus_another_window(rig, host)
    told = probe.wait_for("focus", state="out")
    assert probe.buttons() == stroke(300, 200, 500, 400)
    assert probe.held() == set()
    assert all(event.time_us <= told.time_us for event in probe.events(state="up"))

    probe.forget()
    host.xdotool("keyup", "a", "mouseup", 1, "windowfocus", "--sync", host.window)
    probe.wait_for("focus", state="in")
    host.xdotool("mousemove", 900, 600, "click", 1, "key", "a")
    wait_equal(probe.buttons, click(900, 600))
    wait_equal(probe.keys, [("a", "down"), ("a", "up")])


def begin_drag_while_focus_follows_the_pointer(rig, host):
    game = rig.play("wayland", host=host, flags=["--touch"], settings=PATIENT)
    host.xdotool("mousemove", 300, 200, "windowfocus", POINTER_ROOT)
    game.probe.wait_for("focus", state="in")
    game.probe.forget()
    host.xdotool("mousedown", 1, "mousemove", 500, 400)
    game.probe.wait_for("poll", x=500, y=400, left=1)
    return game.probe


def test_a_drag_goes_on_when_the_window_under_the_pointer_is_given_focus(rig, host):
    probe = begin_drag_while_focus_follows_the_pointer(rig, host)
    host.xdotool("windowfocus", "--sync", host.window, "mousemove", 600, 450, "mouseup", 1)
    wait_equal(probe.buttons, stroke(300, 200, 600, 450))
    assert probe.events("focus") == []


def test_a_drag_ends_when_focus_goes_from_the_pointer_to_another_window(rig, host):
    probe = begin_drag_while_focus_follows_the_pointer(rig, host)
    focus_another_window(rig, host)
    probe.wait_for("focus", state="out")
    assert probe.buttons() == stroke(300, 200, 500, 400)


def test_the_game_follows_a_resized_window(rig, host):
    game = rig.play("wayland", host=host)
    host.xdotool("windowsize", host.window, 900, 500)
    game.booth.wait_status("game.width", 900)
    host.xdotool("mousemove", 800, 400, "click", 1)
    wait_equal(game.probe.buttons, click(800, 400))
