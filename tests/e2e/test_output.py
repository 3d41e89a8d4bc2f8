"""A screen that blanks, goes away and changes."""

import pytest

from harness import wait_equal
from harness.picture import probe_box
from harness.probe import click, stroke


def configure_output(rig, booth, name, *changes):
    rig.run("wlr-randr", "--output", name, *changes, env=booth.env, status=0)


def test_the_touch_that_wakes_a_blank_screen_never_reaches_the_game(rig, system):
    game = rig.play(system)
    game.booth.do("set output.blank_s 1")
    game.booth.wait_status("focus.lost", ["blank"])
    game.probe.forget()
    assert game.booth.ask("drag 300 200 500 400")["code"] == "undelivered"
    game.booth.do("set output.blank_s 0", "tap 900 600")
    game.settle()
    assert game.probe.buttons() == click(900, 600)
    wait_equal(lambda: probe_box(game.booth.screenshot()), (0, 0, 1280, 720))


def test_a_resting_finger_keeps_the_screen_on(rig):
    game = rig.play("wayland", settings={"touch.mode": "direct"})
    game.booth.do("touch down 1 300 200", "set output.blank_s 1", "sleep 1500")
    assert game.booth.status("focus.lost") == []


def test_an_idle_inhibitor_keeps_the_screen_on_while_it_lasts(rig):
    game = rig.play("wayland", "--do=inhibit 1")
    game.booth.do("set output.blank_s 1", "sleep 1500")
    assert game.booth.status("focus.lost") == []
    game.probe.do("inhibit 0")
    game.booth.wait_status("focus.lost", ["blank"])


def test_an_output_that_goes_mid_drag_and_comes_back_keeps_the_game(rig, system):
    game = rig.play(system)
    booth, name = game.booth, game.booth.status("output.name")
    booth.do("touch down 1 300 200", "touch move 1 500 400")
    game.probe.wait_for("poll", x=500, y=400, left=1)
    configure_output(rig, booth, name, "--off")
    wait_equal(game.probe.buttons, stroke(300, 200, 500, 400))
    assert "output" in booth.status("focus.lost")
    booth.do("touch up 1")

    configure_output(rig, booth, name, "--on")
    booth.wait_status("focus.lost", [])
    wait_equal(lambda: probe_box(booth.screenshot()), (0, 0, 1280, 720))
    assert game.touch("tap 900 600").buttons() == click(900, 600)
    assert booth.status("game.pid") == game.probe.pid


def test_the_named_output_is_used_and_no_other(rig):
    game = rig.play("wayland", settings={"output.name": "HEADLESS-1"})
    game.booth.do("set output.name HDMI-A-1")
    game.booth.wait_status("output.name", None)
    game.booth.do("set output.name HEADLESS-1")
    game.booth.wait_status("output.name", "HEADLESS-1")
    game.booth.wait_status("focus.lost", [])
    assert game.touch("tap 900 600").buttons() == click(900, 600)


@pytest.mark.parametrize(
    "change, screen, game_px",
    [
        ("--custom-mode 800x600", (800, 600), (400, 500)),
        ("--transform 90", (720, 1280), (400, 500)),
        ("--scale 2", (1280, 720), (200, 250)),
    ],
)
def test_wlr_randr_changes_the_output_under_the_game(rig, change, screen, game_px):
    game = rig.play("wayland", settings={"picture.filter": "nearest"})
    configure_output(rig, game.booth, game.booth.status("output.name"), *change.split())
    game.booth.wait_status("game.width", game.probe.wait_for("size").width)
    wait_equal(lambda: probe_box(game.booth.screenshot()), (0, 0, *screen))
    assert game.touch("tap 400 500").buttons() == click(*game_px)
