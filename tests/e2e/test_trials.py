"""`try` and `say`: what a program needs to experiment on a game."""

import signal

import pytest

from harness import wait_equal, wait_until


def value(booth, key):
    return booth.do(f"get {key}")["value"]


def test_tried_settings_end_with_their_connection(rig):
    booth = rig.play("wayland").booth
    trier = booth.connect()
    trier.do("try pan.style keys", "try pan.style edges", "try bind.tap none",
             "try pan.gain 2", "set pan.gain 2", "try speed.pan 2")
    assert trier.ask("try pan.style sideways")["code"] == "invalid"
    booth.do("set speed.pan 3")
    assert value(booth, "pan.style") == "edges"
    trier.close()
    wait_equal(lambda: value(booth, "pan.style"), "drag")
    assert [value(booth, key) for key in ("bind.tap", "pan.gain", "speed.pan")] == [
        "button-left", "2", "3"]
    booth.do("try pan.invert true", "try")
    assert value(booth, "pan.invert") == "false"


def test_what_is_tried_is_never_stored(rig):
    booth = rig.play("wayland").booth
    trier = booth.connect()
    trier.do("try bind.tap none", "try menu.gesture none")
    path = booth.do("set pan.invert true", "save")["path"]
    trier.do("save")
    with open(path) as file:
        assert file.read().splitlines()[1:] == ["", "[pan]", "invert = true"]


@pytest.mark.parametrize("change", ["reload", "profile rts-keys", "SIGHUP", "set bind.tap a"])
def test_what_is_tried_stays_on_top(rig, change):
    game = rig.play("wayland")
    game.booth.connect().do("try bind.tap none")
    if change == "SIGHUP":
        game.booth.process.signal(signal.SIGHUP)
        wait_until(lambda: "reloaded" in game.booth.process.output, "the reload")
    else:
        game.booth.do(change)
    assert game.touch("tap 600 300").buttons() == []


def test_a_later_trial_lies_over_an_earlier_one(rig):
    booth = rig.play("wayland").booth
    first, second = booth.connect(), booth.connect()
    first.do("try speed.pan 2")
    second.do("try speed.pan 3")
    assert value(booth, "speed.pan") == "3"
    second.close()
    wait_equal(lambda: value(booth, "speed.pan"), "2")


def test_a_message_shows_as_text(rig):
    booth = rig.play("wayland").booth
    booth.control.socket.sendall(b"say Half \xff way: 50% | Touch to stop\n")
    assert booth.control.read()["ok"]
    assert booth.status("message") == "Half ? way: 50%"
    assert "too long" in booth.ask("say " + "a" * 128)["error"]
