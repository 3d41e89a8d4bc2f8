"""The panel as a process: when it runs, and that the game outlives whatever happens to it."""

import os
import random
import signal
from pathlib import Path

import pytest

from harness import TAPBOOTH, wait_equal, wait_until
from harness.menu import choose, targets
from harness.probe import click
from harness.process import copy_build, named

TABLET = {"output.mode": "1280x800", "touch.px_per_mm": 6}
either_signal = pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGSTOP], ids=str)


def play(rig, settings=None, **more):
    return rig.play("wayland", settings={**TABLET, **(settings or {})}, **more)


def panels(booth):
    return named(booth.process.pid, "tapbooth-panel")


def strike(booth, number):
    [pid] = panels(booth)
    os.kill(pid, number)
    wait_until(lambda: pid not in panels(booth), "that panel's end")


def is_bare(booth):
    return len(booth.screenshot().getcolors() or []) == 4


def test_tapbooth_loads_no_drawing_or_font_library(rig):
    libraries = rig.run("ldd", TAPBOOTH, status=0).stdout
    assert "libwlroots" in libraries
    for name in "cairo", "pango", "fontconfig", "freetype", "harfbuzz", "libpng":
        assert name not in libraries


def test_it_starts_as_a_finger_lands_on_the_edge_and_ends_when_nothing_shows(rig):
    game = play(rig, {"menu.handle_ms": 60000})
    booth = game.booth
    game.touch("tap 400 300", "long-press 400 300", "pan 400 300 600 300")
    assert targets(booth) == {} and panels(booth) == []
    booth.do("touch down 1 1 400")
    wait_until(lambda: panels(booth), "the panel")
    booth.do("touch cancel 1")
    choose(booth, "menu-close")
    wait_equal(lambda: panels(booth), [])
    assert "panel" not in booth.process.output


def test_no_other_client_is_offered_its_protocol(rig):
    booth = play(rig).booth
    choose(booth)
    offered = rig.run("wayland-info", env=booth.env, status=0).stdout
    assert "tapbooth_hints_v1" in offered and "tapbooth_panel" not in offered


def test_a_tap_right_after_the_swipe_is_the_menus_and_not_the_games(rig):
    game = play(rig)
    choose(game.booth)
    x, y = game.booth.control_centre("menu-settings")
    strike(game.booth, signal.SIGKILL)
    frames = "down 1 0 60", "move 1 200 60", "up 1", f"down 2 {x} {y}", "up 2"
    assert game.touch(*(f"touch after 1 {frame}" for frame in frames)).buttons() == []
    assert game.booth.status("page") == "settings"


@either_signal
def test_all_that_it_held_is_released_and_the_next_swipe_brings_it_back(rig, number):
    game = play(rig)
    booth = game.booth
    choose(booth, "menu-magnifier")
    choose(booth, "menu-keyboard", "key-Control_L")
    booth.do("touch down 1 %d %d" % booth.control_centre("key-a"))
    wait_equal(lambda: len(game.probe.held()), 2)
    strike(booth, number)
    wait_equal(game.probe.held, set())
    wait_until(lambda: is_bare(booth), "the bare picture")
    assert (booth.status("page"), booth.status("magnifier"), targets(booth)) == ("none", "off", {})
    assert game.touch("touch up 1", "tap 300 700").buttons() == click(300, 700)
    wait_until(lambda: "the panel has failed: it was" in booth.process.output, "the log's line")
    choose(booth)
    assert "menu-settings" in targets(booth)
    strike(booth, number)
    assert game.touch("tap 100 300").buttons() == click(100, 300)


@either_signal
def test_controls_work_without_it_and_their_faces_come_back(rig, number):
    game = play(rig, {"control.a.action": "a"}, flags=["--touch"])
    wait_equal(lambda: is_bare(game.booth), False)
    strike(game.booth, number)
    assert game.touch("tap %d %d" % game.booth.control_centre("a")).keys() == [
        ("a", "down"), ("a", "up")]
    wait_until(lambda: panels(game.booth) and not is_bare(game.booth), "the faces")


def test_struck_at_any_moment_it_leaves_nothing_held(rig):
    game = play(rig)
    booth, chance = game.booth, random.Random(1)
    for _ in range(12):
        booth.do("key " + chance.choice(["keyboard", "keyboard", "menu"]))
        [pid] = panels(booth)
        fingers = booth.connect()
        fingers.send(*(f"touch after {chance.randrange(8)} down {finger} "
                       f"{chance.randrange(1280)} {chance.randrange(480, 800)}"
                       for finger in range(6)), "sleep 60000")
        booth.do(f"sleep {chance.randrange(30)}")
        os.kill(pid, chance.choice([signal.SIGKILL, signal.SIGSTOP]))
        wait_until(lambda: pid not in panels(booth), "that panel's end")
        assert booth.status("page") == "none"
        booth.wait_status("keys", [])
        fingers.close()
        booth.wait_status("fingers", 0)
    assert game.touch("tap 100 300").buttons() == click(100, 300) and game.probe.held() == set()


@pytest.mark.slow
def test_one_that_hangs_is_ended_and_replies_come_all_the_same(rig):
    program, panel = copy_build(rig), rig.folder / "panel/tapbooth-panel"
    game = play(rig, program=program)
    panel.write_text("#!/bin/sh\nexec sleep 600\n")
    choose(game.booth)
    wait_until(lambda: "it does not answer" in game.booth.process.output, "the log's line")
    assert game.touch("tap 100 300").buttons() == click(100, 300)


@pytest.mark.slow
def test_one_that_is_slow_to_start_is_waited_for_while_no_finger_waits(rig):
    program, panel = copy_build(rig), rig.folder / "panel/tapbooth-panel"
    real = panel.rename(panel.with_name("real"))
    panel.write_text(f"#!/bin/sh\nsleep 11\nexec {real}\n")  # longer than a finger would wait
    panel.chmod(0o755)
    booth = play(rig, {"control.a.action": "a"}, program=program, flags=["--touch"]).booth
    wait_equal(lambda: is_bare(booth), False, 30)
    assert "the panel" not in booth.process.output


@pytest.mark.parametrize("fault, cause", [
    ("forbidden", "tapbooth-panel: "), ("broken", "it exited with status 127")])
def test_if_it_cannot_start_the_log_says_why_and_a_tap_still_restarts(rig, fault, cause):
    program, panel = copy_build(rig), rig.folder / "panel/tapbooth-panel"
    panel.write_text("#!/bin/sh\nexit 127\n" if fault == "broken" else "no program")
    game = play(rig, {"game.restart_guard_ms": 0}, program=program, flags=["--kiosk"])
    booth = game.booth
    wait_until(lambda: "the panel has failed: " in booth.process.output, "the log's line")
    assert cause in booth.process.output
    booth.wait_status("legend_open", False)
    assert game.touch("tap 100 300").buttons() == click(100, 300)
    assert booth.ask("legend")["code"] == "failed"
    assert not (rig.folder / "state/tapbooth/legend-dismissed").exists()

    booth.do("set game.restart tap")
    game.probe.write(b"exit 3\n")
    booth.wait_status("notice", "restart")
    x, y = booth.control_centre("notice-restart")
    wait_equal(lambda: booth.screenshot().getpixel((x - 80, y)), (255, 194, 61))
    booth.screenshot().save(rig.folder / "restart.png")
    booth.press("notice-restart")
    booth.wait_status("game.starts", 2)


def test_after_an_upgrade_the_running_tapbooth_keeps_its_own_panel(rig):
    program, panel = copy_build(rig), rig.folder / "panel/tapbooth-panel"
    booth = play(rig, program=program).booth
    panel.unlink()
    panel.write_text("#!/bin/sh\nexit 1\n")
    panel.chmod(0o755)
    choose(booth)
    assert booth.status("page") == "menu"


def test_it_ends_with_tapbooth_even_while_stopped(rig):
    booth = play(rig).booth
    choose(booth)
    [pid] = panels(booth)
    booth.process.clean_statuses = {-signal.SIGKILL}
    for each, number in [(booth.process.pid, signal.SIGSTOP), (pid, signal.SIGSTOP),
                         (booth.process.pid, signal.SIGKILL)]:
        os.kill(each, number)
    wait_until(lambda: not Path(f"/proc/{pid}/exe").exists(), "the panel's end")
