"""How tapbooth and its game start and end."""

import os
import signal
import time

import pytest

from harness import TAPBOOTH, wait_equal, wait_until
from harness.picture import probe_box
from harness.probe import click
from harness.process import is_running

HEADLESS = TAPBOOTH, "--headless"


@pytest.mark.parametrize(
    "script, status", [("exit 0", 0), ("exit 17", 17), ("kill -KILL $$", 137), ("kill $$", 143)]
)
def test_tapbooth_returns_the_games_status(rig, script, status):
    rig.run(*HEADLESS, "--", "sh", "-c", script, status=status)


def test_a_game_that_exits_mid_drag_gives_its_status(rig, system):
    game = rig.play(system)
    game.booth.do("touch down 1 300 200", "touch move 1 500 400")
    game.probe.wait_for("button")
    game.probe.write(b"exit 17\n")
    assert game.booth.process.wait() == 17
    assert list(rig.runtime_dir.iterdir()) == []


def test_the_game_gets_its_arguments_as_they_are(rig):
    arguments = ["--help", "two words", "$HOME", "*", ""]
    printed = rig.run(*HEADLESS, "--", "printf", "%s\\n", *arguments, status=0).stdout
    assert printed.splitlines() == arguments


def test_the_game_inherits_no_blocked_or_ignored_signal_and_no_descriptor(rig):
    masks = rig.run(*HEADLESS, "--", "grep", "-E", "Sig(Blk|Ign)", "/proc/self/status", status=0)
    assert [int(line.split()[1], 16) for line in masks.stdout.splitlines()] == [0, 0]
    listing = rig.run(*HEADLESS, "--", "ls", "/proc/self/fd", status=0)
    assert listing.stdout.split() == ["0", "1", "2", "3"]  # the last is ls reading the folder


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=lambda number: number.name)
def test_a_signal_ends_the_games_whole_process_group(rig, number):
    probe = rig.probe("wayland")
    booth = rig.booth("sh", "-c", '"$@" & wait', "launcher", *probe.command)
    probe.wait_for("ready")
    booth.process.signal(number)
    assert booth.process.wait() == 0
    probe.wait_for("term")


def test_a_game_that_ignores_sigterm_is_killed_after_the_deadline(rig):
    game = rig.play("wayland", "--ignore-term", settings={"game.stop_timeout_ms": 500})
    asked_s = time.monotonic()
    game.booth.process.signal(signal.SIGTERM)
    assert game.booth.process.wait() == 0
    assert time.monotonic() - asked_s >= 0.5
    assert game.probe.events("term")
    assert not is_running(game.probe.pid)


@pytest.mark.slow
def test_a_launcher_whose_game_never_shows_is_ended_and_says_so_and_fails(rig):
    script = "sleep 600 >/dev/null 2>&1 & echo $!"
    flags = "--set", "launch.wait_s=1"
    result = rig.run(*HEADLESS, *flags, "--", "sh", "-c", script, status=1)
    assert "no window for 8 s" in result.stderr and "launch.wait_s" in result.stderr
    wait_until(lambda: not is_running(int(result.stdout)), "the straggler to end")


@pytest.mark.parametrize("name, cause, status", [
    ("no-such-game", "No such file", 127), ("/", "denied", 126)])
def test_a_program_that_cannot_run_gives_one_line(rig, name, cause, status):
    result = rig.run(*HEADLESS, "--", name, status=status)
    [line] = result.stderr.splitlines()
    assert name in line and cause in line


@pytest.mark.parametrize("backend", ["wayland", "x11", "drm"])
def test_no_usable_backend_gives_one_line_and_starts_no_game(rig, backend):
    absent = rig.folder / "absent"
    env = {
        "wayland": {"WAYLAND_DISPLAY": absent},
        "x11": {"DISPLAY": absent},
        "drm": {"LIBSEAT_BACKEND": "noop", "WLR_DRM_DEVICES": absent},
    }[backend]
    result = rig.run(TAPBOOTH, "--", "echo", "started", env=env, status=1)
    assert result.stdout == ""
    [line] = result.stderr.splitlines()
    assert "--headless" in line


def test_a_game_may_be_windowless_for_a_while(rig, system):
    game = rig.play(system)
    game.booth.do("touch down 1 300 200", "touch move 1 500 400")
    game.probe.wait_for("button")
    game.probe.do("hide")
    game.booth.wait_status("focus.lost", ["window"])
    assert game.booth.status("buttons") == []
    game.booth.do("touch up 1", "sleep 500")
    game.probe.do("show")
    game.booth.do("wait window")
    assert game.touch("tap 900 600").buttons() == click(900, 600)


def test_a_kiosk_restarts_its_game(rig, system):
    game = rig.play(system, flags=["--kiosk"])
    game.booth.do("legend hide", "touch down 1 300 200", "touch move 1 500 400")
    game.probe.wait_for("button")
    os.kill(game.probe.pid, signal.SIGKILL)
    game.probe.wait_for("ready")
    game.booth.do("touch up 1", "wait window")
    assert game.booth.status("game.starts") == 2
    assert game.touch("tap 900 600").buttons() == click(900, 600)


def test_a_kiosk_backs_off_from_a_failing_game_says_so_and_recovers(rig):
    probe = rig.probe("wayland")
    script = 'date +%s%3N >>starts; test -e mended && exec "$@"'
    settings = {"game.backoff_ms": 100, "game.backoff_max_ms": 400}
    game = "sh", "-c", script, "game", *probe.command
    booth = rig.booth(*game, flags=["--kiosk"], settings=settings)
    wait_until(lambda: booth.status("game.starts") > 5, "five failures")
    starts_ms = list(map(int, (rig.folder / "starts").read_text().split()))
    pauses_ms = [later - earlier for earlier, later in zip(starts_ms, starts_ms[1:])]
    assert all(pause >= least for pause, least in zip(pauses_ms, [100, 200, 400, 400]))

    booth.wait_status("notice", "failure")
    assert len(booth.screenshot().getcolors(1 << 16)) > 10  # smoothed text

    rig.write("mended", "")
    booth.wait_status("notice", "none")
    booth.do("wait window", "legend hide")
    wait_equal(lambda: probe_box(booth.screenshot()), (0, 0, 1280, 720))


def test_a_kiosk_without_its_program_stays_up_to_say_so(rig):
    booth = rig.booth("no-such-game", flags=["--kiosk"], settings={"game.backoff_ms": 10})
    booth.wait_status("notice", "failure")
    assert "no-such-game" in booth.process.output


@pytest.mark.slow
def test_a_good_run_wipes_out_the_failures_before_it(rig):
    probe = rig.probe("wayland")
    game = "sh", "-c", 'test -e mended && exec "$@"', "game", *probe.command
    settings = {"game.backoff_ms": 10, "game.backoff_max_ms": 50}
    booth = rig.booth(*game, flags=["--kiosk"], settings=settings)
    booth.wait_status("notice", "failure")
    rig.write("mended", "")
    probe.wait_for("ready")
    probe.do("hide")
    booth.wait_status("notice", "failure")
    booth.wait_status("notice", "none")  # once it has run for ten seconds


@pytest.mark.parametrize("policy", ["always", "never"])
def test_a_new_restart_policy_applies_to_a_game_that_has_ended(rig, policy):
    booth = rig.booth("sh", "-c", "exit 3", settings={"game.restart": "tap"})
    booth.wait_status("notice", "restart")
    booth.do(f"set game.restart {policy}")
    if policy == "always":
        wait_until(lambda: booth.status("game.starts") > 1, "another start")
    else:
        assert booth.process.wait() == 3
