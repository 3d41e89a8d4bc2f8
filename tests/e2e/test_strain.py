"""Nothing that another process does, or fails to do, holds tapbooth up."""

import fcntl
import os
import re
import signal
from pathlib import Path

import pytest

from harness import TAPBOOTH, wait_equal, wait_until
from harness.booth import Booth
from harness.probe import click, stroke
from harness.process import is_running, xwayland_pid


def peak_memory_mb(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) // 1024


def test_a_control_far_larger_than_the_screen_takes_no_more_memory_than_the_screen(rig):
    game = rig.play("wayland", settings={"overlay.show": "show", "control.a.action": "a"})
    before_mb = peak_memory_mb(game.booth.process.pid)
    game.booth.do("set control.a.width 2000", "set control.a.height 2000")
    assert game.touch("tap 400 300").keys() == [("a", "down"), ("a", "up")]
    game.booth.do("set control.a.type stick", "set control.a.radius_mm 100")
    game.booth.do("set touch.px_per_mm 100")
    assert peak_memory_mb(game.booth.process.pid) - before_mb < 150


def test_settings_and_input_go_on_while_xwayland_is_stopped(rig):
    game = rig.play("x11")
    pid = xwayland_pid(game.booth)
    os.kill(pid, signal.SIGSTOP)
    try:
        game.booth.do("set speed.pan 2", "set picture.size 800x600", "reload", "tap 400 300")
        game.booth.do("focus off", "focus on", "set picture.size auto", "status")
    finally:
        os.kill(pid, signal.SIGCONT)
    game.settle()
    assert game.touch("tap 900 300").buttons() == click(900, 300)


def test_a_profile_from_a_silent_pipe_is_refused_and_all_goes_on(rig):
    game = rig.play("wayland")
    os.mkfifo(rig.folder / "silent.ini")
    with open(rig.folder / "silent.ini", "r+b", buffering=0):
        assert "silent.ini" in game.booth.ask(f"profile {rig.folder}/silent.ini")["error"]
    assert game.touch("tap 400 300").buttons() == click(400, 300)


def test_a_log_that_nobody_reads_drops_lines_and_says_so(rig):
    probe = rig.probe("wayland")
    read_end, write_end = os.pipe()
    fcntl.fcntl(write_end, fcntl.F_SETPIPE_SZ, 4096)
    path = rig.runtime_dir / "verbose.sock"
    command = TAPBOOTH, "--headless", "--verbose", "--socket", path, "--set", "pacing.mode=off"
    with open(read_end, "rb", buffering=0) as log:
        booth = Booth(rig, rig.spawn(*command, "--", *probe.command, stderr=write_end), path)
        os.close(write_end)
        booth.do("wait window")
        for _ in range(15):
            booth.do(*["tap 400 300 0"] * 100)
        probe.wait_for("button", 3000)
        wait_until(lambda: booth.do("tap 400 300 0") and b"dropped" in log.read(1 << 16), "a word")


@pytest.mark.parametrize("path", ["/no/such/g\udcffme", "/no/" + "é" * 120, "/no/x" + "é" * 120])
def test_the_failure_screen_shows_whatever_the_games_path_is(rig, path):
    booth = rig.booth(path, flags=["--kiosk"], settings={"game.backoff_ms": 10})
    booth.wait_status("notice", "failure")
    wait_equal(lambda: booth.screenshot().getpixel((440, 360)), (255, 194, 61))  # the button
    assert "No such file" in booth.process.output


def test_killing_tapbooth_ends_the_game_and_all_that_it_started(rig):
    script = "setsid sleep 600 & echo $! >helper; trap '' TERM; sleep 600"
    booth = rig.booth("sh", "-c", script, settings={"game.stop_timeout_ms": 200})
    helper = rig.folder / "helper"
    wait_until(lambda: helper.exists() and helper.read_text(), "the helper")
    pids = wait_until(lambda: booth.status("game.pid"), "the game"), int(helper.read_text())
    booth.process.signal(signal.SIGKILL)
    booth.process.wait()
    wait_until(lambda: not any(map(is_running, pids)), "the game to end")


def test_a_reload_that_leaves_the_keyboard_alone_sends_no_keymap(rig):
    game = rig.play("wayland")
    assert game.touch("reload", "profile fps").events("keymap") == []
    assert len(game.touch("set keyboard.layout de").events("keymap")) == 1


def test_another_profile_keeps_the_machines_settings_and_a_drag_outlasts_a_set(rig):
    game = rig.play("wayland")
    game.booth.do("set output.transform 180", "set speed.pan 2", "profile rts")
    assert game.booth.status("output.transform") == "180"
    assert game.booth.do("get speed.pan")["value"] == "1"
    probe = game.touch(
        "touch down 1 300 200", "touch after 100 move 1 400 200", "set overlay.opacity 0.5",
        "touch move 1 500 200", "touch up 1",
    )
    assert probe.buttons() == stroke(300, 200, 500, 200)


def test_output_that_cannot_be_written_names_the_cause(rig):
    result = rig.run("sh", "-c", '"$0" --print-config >/dev/full', TAPBOOTH, status=1)
    assert "No space left" in result.stderr


def test_a_state_folder_that_cannot_be_made_is_named_with_the_cause(rig):
    game = rig.play("wayland", flags=["--kiosk"], env={"XDG_STATE_HOME": "/sys/state"})
    game.booth.do("legend hide")
    assert re.search("/sys/state: (Read-only|Permission|Operation not)", game.booth.process.output)


@pytest.mark.parametrize("above", [0, 1], ids=["beneath its parent", "away from the pointer"])
def test_a_game_that_draws_in_a_subsurface_is_seen_drawing(rig, above):
    game = rig.play("wayland", "--fps=8", f"--do=subsurface {above}")
    game.booth.wait_frames(8)
    polls = game.touch("tap 500 400 0", "tap 900 400 0").events("poll", left=1)
    assert [poll.at for poll in polls] == [(500, 400), (900, 400)]


def test_a_hung_game_is_found_by_ping_and_gets_no_flood(rig, system):
    game = rig.play(system)
    game.probe.write(b"hang\n")
    game.probe.wait_for("hanging")
    try:
        wait_until(lambda: not game.booth.ask("tap 400 300")["ok"], "a tap to be refused")
        assert game.booth.status("game.unresponsive")
        presses = game.booth.do("stats")["presses"]
        assert [game.booth.ask("tap 400 300 0")["code"] for _ in range(20)] == ["undelivered"] * 20
    finally:
        os.kill(game.probe.pid, signal.SIGUSR1)
    game.booth.wait_status("game.unresponsive", False)
    game.settle()
    assert len(game.probe.events("button", state="down")) == presses
    assert game.touch("tap 900 600").buttons() == click(900, 600)
