"""Launchers that exit and leave the game running."""

import os
import shlex
import signal

import pytest

from harness import TAPBOOTH, wait_equal, wait_until
from harness.probe import click
from harness.process import descendants, is_running

LAUNCHERS = {
    "in the background": '(sleep 1; exec "$@") & exit 0',
    "in a session of its own": 'setsid -f sh -c \'"$@"; exit $?\' helper "$@"',
}


def launch(rig, system, script, *options, **booth_options):
    probe = rig.probe(system, *options)
    booth = rig.booth("sh", "-c", script, "launcher", *probe.command, **booth_options)
    probe.wait_for("focus", state="in")
    return booth, probe


@pytest.mark.parametrize("script", LAUNCHERS.values(), ids=LAUNCHERS)
def test_the_game_that_a_launcher_leaves_takes_taps_and_gives_its_status(rig, system, script):
    booth, probe = launch(rig, system, script)
    booth.do("tap 400 300")
    probe.wait_for("button", state="up")
    assert probe.buttons() == click(400, 300)
    assert is_running(booth.status("game.pid"))
    probe.write(b"exit 17\n")
    assert booth.process.wait() == 17


def test_the_status_is_the_games_though_a_launchers_window_has_ended_first(rig):
    dialog, game = rig.probe("wayland"), rig.probe("wayland")
    script = f'{shlex.join(map(str, dialog.command))} & (read line <go; exec "$@") & exit 0'
    os.mkfifo(rig.folder / "go")
    booth = rig.booth("sh", "-c", script, "launcher", *game.command)
    dialog.wait_for("focus", state="in")
    booth.do("wait idle")
    dialog.write(b"exit 0\n")
    wait_until(lambda: not os.path.exists(f"/proc/{dialog.pid}"), "the dialog's end")
    (rig.folder / "go").write_text("\n")
    game.wait_for("focus", state="in")
    booth.do("wait idle")
    game.write(b"exit 17\n")
    assert booth.process.wait() == 17


def test_a_game_may_load_for_longer_than_it_may_be_between_windows(rig):
    script = '(sleep 2; exec "$@") & exit 0'
    booth, probe = launch(rig, "wayland", script, settings={"launch.wait_s": 1})
    probe.write(b"exit 17\n")
    assert booth.process.wait() == 17


def test_restart_and_quit_cover_the_whole_tree_and_leave_no_zombie(rig):
    script = 'setsid -f sleep 600; (true &); setsid -f "$@"'
    booth, probe = launch(rig, "wayland", script)
    booth.do("wait window")
    first = descendants(booth.process.pid)
    assert sorted(first.values()) == ["probe-wayland", "sleep", "tapbooth-keeper"]
    booth.do("restart", "wait window")
    assert not any(os.path.exists(f"/proc/{pid}") for pid in first)
    second = descendants(booth.process.pid)
    booth.do("quit")
    assert booth.process.wait() == 0
    assert not any(os.path.exists(f"/proc/{pid}") for pid in second)


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGINT, signal.SIGTERM])
def test_a_signal_that_reaches_the_keeper_leaves_the_game_time_to_save(rig, number):
    """The end of a login sends SIGTERM and SIGHUP to every process in it."""
    script = 'trap "sleep 0.2; echo saved >save; exit" TERM; "$@" & wait'
    booth, _ = launch(rig, "wayland", script)
    family = descendants(booth.process.pid)
    os.kill(next(pid for pid, name in family.items() if name == "tapbooth-keeper"), number)
    booth.process.wait()
    assert (rig.folder / "save").read_text() == "saved\n"


def test_a_helper_that_outlives_the_game_is_ended_and_hides_no_failure(rig):
    script = 'setsid -f sleep 600; "$@" & exit 0'
    booth, probe = launch(rig, "wayland", script, settings={"launch.wait_s": 2})
    booth.do("sleep 2500")  # a window keeps it going
    family = descendants(booth.process.pid)
    probe.write(b"exit 17\n")
    assert booth.process.wait() == 17
    assert not any(map(is_running, family))
    assert "no window for 2 s" in booth.process.output


def test_a_launcher_that_fails_takes_all_that_it_started_with_it(rig):
    script = "setsid sleep 600 >/dev/null 2>&1 & echo $!; exit 3"
    result = rig.run(TAPBOOTH, "--headless", "--", "sh", "-c", script, status=3, timeout=10)
    assert not is_running(int(result.stdout))


def test_a_profile_gives_the_game_an_environment_and_arguments(rig):
    text = "[launch]\nenvironment = ONE=1 TWO='a b' MINE=theirs\n"
    text += "arguments = -c 'echo $ONE $TWO $MINE $0'\n"
    command = TAPBOOTH, "--headless", "--profile", rig.write("game.ini", text), "--", "sh", "last"
    assert rig.run(*command, env={"MINE": "mine"}, status=0).stdout == "1 a b mine last\n"


def test_java_is_told_that_its_windows_get_no_frame(rig):
    command = TAPBOOTH, "--headless", "--", "printenv", "_JAVA_AWT_WM_NONREPARENTING"
    assert rig.run(*command, status=0).stdout == "1\n"


def test_the_socket_cannot_change_what_runs(rig):
    booth = rig.booth("sh", "-c", "echo \"[$ONE]\" >>seen; sleep 600")
    assert "once" in booth.ask("set launch.environment ONE=1")["error"]
    assert "once" in booth.ask("set launch.arguments -x")["error"]
    seen = rig.folder / "seen"
    wait_until(seen.exists, "the first run")
    profile = rig.write("other.ini", "[launch]\nenvironment = ONE=1\n")
    booth.do(f"profile {profile}", "restart")
    wait_equal(lambda: seen.read_text().split(), ["[]", "[]"])


def test_a_stopped_game_that_cannot_be_pinged_gets_no_stale_presses(rig):
    booth, probe = launch(rig, "x11", '"$@"; exit $?', "--do=no-ping")
    probe.wait_for("ready")
    os.kill(probe.pid, signal.SIGSTOP)
    try:
        wait_until(lambda: "(stopped)" in open(f"/proc/{probe.pid}/status").read(), "the stop")
        codes = {booth.ask("tap 400 300 0").get("code") for _ in range(30)}
    finally:
        os.kill(probe.pid, signal.SIGCONT)
    assert codes == {"undelivered"}
    booth.wait_status("game.unresponsive", False)
    booth.do("tap 900 600")
    probe.wait_for("button", state="up")
    assert probe.buttons() == click(900, 600)
