"""What the compositor itself does for a tablet: resting, turning and the gamepad's fallback."""

import os
from pathlib import Path

import pytest

from harness import wait_equal, wait_until
from harness.probe import click, stroke
from harness.process import descendants
from harness.rig import PATIENT


def is_stopped(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "T"


def test_a_dark_screen_pauses_every_process_and_the_very_next_tap_works(rig, system):
    probe = rig.probe(system)
    booth = rig.booth("sh", "-c", 'setsid sleep 600 & "$@"', "sh", *probe.command,
                      settings={**PATIENT, "game.pause": "blank"})
    probe.wait_for("focus", state="in")
    booth.do("touch down 1 300 200", "touch move 1 500 400")
    probe.wait_for("poll", x=500, y=400, left=1)
    family = [booth.status("game.pid"), *descendants(booth.status("game.pid"))]
    assert len(family) == 3

    booth.do("screen off", "touch up 1")
    wait_equal(lambda: list(map(is_stopped, family)), [True] * 3)
    assert not booth.ask("tap 100 100")["ok"]
    assert (booth.status("game.paused"), booth.status("game.unresponsive")) == (True, False)

    booth.do("screen on", "tap 900 600 0")
    wait_equal(probe.buttons, stroke(300, 200, 500, 400) + click(900, 600))
    wait_equal(lambda: list(map(is_stopped, family)), [False] * 3)
    assert booth.status("game.starts") == 1


def test_a_paused_game_still_ends_cleanly(rig):
    game = rig.play("wayland", settings={"game.pause": "blank"})
    game.booth.do("screen off")
    wait_until(lambda: is_stopped(game.probe.pid), "the pause")
    game.booth.do("quit")
    assert game.booth.process.wait() == 0
    assert game.probe.events("term")


def test_the_owner_can_overrule_an_idle_inhibitor(rig):
    game = rig.play("wayland", "--do=inhibit 1")
    game.booth.do("set output.allow_inhibit false", "set output.blank_s 1")
    game.booth.wait_status("focus.lost", ["blank"])


def test_the_sensor_turns_between_landscapes_and_never_under_a_finger(rig):
    game = rig.play("wayland", settings={**PATIENT, "output.transform": "sensor"})
    booth = game.booth
    booth.do("orient 90")
    assert booth.status("output.transform") == "normal"
    booth.do("touch down 1 300 200", "touch move 1 400 300", "orient 180", "touch move 1 500 400")
    assert booth.status("output.transform") == "normal"
    booth.do("touch up 1")
    booth.wait_status("output.transform", "180")
    wait_equal(game.probe.buttons, stroke(300, 200, 500, 400))
    assert game.touch("tap 900 600").buttons() == click(900, 600)


def test_a_tall_panel_starts_in_landscape_before_the_sensor_speaks(rig):
    game = rig.play("wayland", settings={"output.mode": "720x1280", "output.transform": "sensor"})
    assert game.booth.status("game.width") == 1280
    game.booth.do("orient 270", "orient normal")
    assert game.booth.status("output.transform") == "270"


@pytest.mark.skipif(os.access("/dev/uinput", os.W_OK), reason="it would make a real gamepad")
def test_without_uinput_the_gamepad_presses_keys_and_says_why(rig):
    game = rig.play("wayland")
    assert "uinput" not in game.booth.process.output
    game.booth.do("profile gamepad", "set overlay.show show")
    assert game.booth.status("message").startswith("No gamepad")
    wait_until(lambda: "/dev/uinput: " in game.booth.process.output, "the reason")
    assert game.touch("drag 400 600 550 600").keys() == [("d", "down"), ("d", "up")]


def test_a_bad_gauge_is_refused(rig):
    booth = rig.booth("sleep", 60)
    for command in "gauge heat 5", "gauge volume 101", "gauge volume 5 loudly":
        assert "gauge: expected" in booth.ask(command)["error"]
