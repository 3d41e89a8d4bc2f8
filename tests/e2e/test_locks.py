"""Games that lock or confine the pointer."""

import pytest

from harness import wait_equal
from harness.probe import click, stroke


def play_locked(rig, system, **options):
    game = rig.play(system, "--do=lock", **options)
    game.booth.wait_status("pointer.constraint", "locked")
    return game


def test_a_locked_games_cursor_ends_up_under_the_finger(rig, system):
    game = play_locked(rig, system)
    assert game.touch("tap 400 300").buttons() == click(400, 300)
    assert game.touch("drag 900 200 700 500").buttons() == stroke(900, 200, 700, 500)


def test_a_locked_native_game_gets_deltas_only(rig):
    probe = play_locked(rig, "wayland").touch("tap 400 300")
    assert probe.travel() == (400 - 640, 300 - 360)
    assert probe.events("motion") == []


@pytest.mark.parametrize("driver", ["x11", "wayland"])
def test_an_sdl_game_in_relative_mode_is_clicked_under_the_finger(rig, driver):
    settings = {"touch.x11_deltas": "true"}
    game = play_locked(rig, "sdl", env={"SDL_VIDEODRIVER": driver}, settings=settings)
    assert game.touch("tap 400 300", "tap 900 500").buttons() == click(400, 300) + click(900, 500)


@pytest.mark.parametrize("setup", ["lock", "cursor 0"])
def test_a_tap_lands_right_after_the_game_warps_its_pointer(rig, system, setup):
    game = rig.play(system, f"--do={setup}")
    game.touch("tap 400 300")
    game.probe.do("warp 900 100")
    game.booth.wait_status("pointer.x", 900)
    game.booth.do("sleep 600")  # or it would be a double tap
    assert game.touch("tap 400 300").buttons() == click(400, 300)


def test_a_lock_ends_with_focus_and_resumes_with_it(rig):
    game = play_locked(rig, "wayland")
    game.booth.do("focus off")
    game.probe.wait_for("focus", state="out")
    assert [event.state for event in game.probe.events("constraint", "focus")] == ["free", "out"]
    game.probe.forget()
    game.booth.do("focus on")
    game.probe.wait_for("constraint", state="locked")
    assert game.touch("tap 400 300").buttons() == click(400, 300)


def test_a_lock_is_taken_on_the_host_and_given_back_with_focus(rig, system):
    host = rig.wayland_host()
    game = rig.play(system, host=host)
    host.do("mouse 400 300")
    game.probe.wait_for("motion", x=400, y=300)
    game.probe.do("lock")
    host.wait_for("constraint", state="locked")
    game.probe.forget()
    host.do("mouse-by 2000 -7")
    wait_equal(game.probe.travel, (2000, -7))

    host.forget()
    host.do("focus 0")
    host.wait_for("constraint", state="free")
    assert game.booth.status("pointer.constraint") == "none"
    host.do("focus 1", "mouse 400 300")
    host.wait_for("constraint", state="locked")

    host.forget()
    game.probe.do("free", "cursor 1")
    host.wait_for("constraint", state="free")


def test_a_confined_mouse_stays_in_its_region(rig):
    host = rig.wayland_host()
    game = rig.play("wayland", host=host)
    host.do("mouse 400 300")
    game.probe.wait_for("motion", x=400, y=300)
    game.probe.do("confine")
    game.probe.wait_for("constraint", state="confined")
    host.wait_for("constraint", state="confined")
    host.do("mouse 1000 300")
    wait_equal(game.probe.position, pytest.approx((639.5, 300), abs=0.5))


@pytest.mark.parametrize("driver", ["x11", "wayland"])
def test_an_sdl_shooter_turns_by_the_swipe_alone_even_after_a_resize(rig, driver):
    game = play_locked(rig, "sdl", env={"SDL_VIDEODRIVER": driver}, flags=["--profile=fps"])
    game.booth.do("set output.mode 1024x600", "set look.counts_per_turn 2048")
    game.booth.wait_status("game.width", 1024)
    game.booth.do("drag 700 200 900 200")
    game.settle()
    assert game.probe.travel() == (200, 0)


def test_an_absolute_mouse_turns_a_locked_shooter(rig):
    host = rig.x11_host()
    game = play_locked(rig, "sdl", host=host, flags=["--profile=fps"])
    host.xdotool("mousemove", 400, 300, "click", 1)
    game.probe.wait_for("button", state="up")
    assert game.probe.travel() == (0, 0)
    host.xdotool("mousemove", 450, 280)
    wait_equal(game.probe.travel, pytest.approx((50, -20), abs=1))
