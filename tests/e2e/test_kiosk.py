"""What every kiosk does when nobody is watching."""

import json
import os
import signal
import socket

import pytest

from harness import TAPBOOTH, wait_equal, wait_until
from harness.menu import targets
from harness.public import OWNERS_FILE


def start(rig, **options):
    game = rig.play("wayland", flags=["--kiosk"], **options)
    game.booth.do("legend hide")
    return game


def health(booth):
    result = booth.ctl("health")
    return result.returncode, json.loads(result.stdout)


@pytest.mark.slow
def test_a_hung_game_gets_a_notice_and_is_ended_only_when_asked(rig):
    game = start(rig)
    booth, pid = game.booth, game.probe.pid
    game.probe.write(b"hang\n")
    wait_until(lambda: not booth.ask("tap 900 600")["ok"], "the game to hang")
    wait_until(lambda: "notice-wait" in targets(booth), "the notice", 30)
    assert "has not answered" in booth.process.output
    assert "the game is hung" in health(booth)[1]["causes"]
    booth.do("sleep 700")
    booth.press("notice-restart")
    booth.wait_status("game.starts", 2)
    assert not os.path.exists(f"/proc/{pid}") and "notice-wait" not in targets(booth)


def test_waiting_puts_the_notice_away_and_the_game_may_come_back(rig):
    game = start(rig)
    booth = game.booth
    os.kill(game.probe.pid, signal.SIGSTOP)
    wait_until(lambda: "notice-wait" in targets(booth), "the notice", 30)
    booth.press("notice-wait")
    assert "notice-restart" not in targets(booth) and booth.status("game.hung")
    os.kill(game.probe.pid, signal.SIGCONT)
    booth.wait_status("game.hung", False)
    assert booth.status("game.starts") == 1


def test_health_names_each_cause_and_counts(rig):
    host = rig.wayland_host()
    booth = start(rig, host=host).booth
    booth.do("tap 400 300", "restart", "wait window")
    status, reply = health(booth)
    assert (status, reply["causes"], reply["restarts"], reply["visits"]) == (0, [], 1, 1)
    assert 0 < reply["uptime_s"] < 600

    booth = rig.booth("false", flags=["--kiosk"], settings={"game.backoff_ms": 10})
    booth.wait_status("game.failing", True)
    rig.run("wlr-randr", "--output", "HEADLESS-1", "--off",
            env={"WAYLAND_DISPLAY": booth.display}, status=0)
    status, reply = health(booth)
    assert status == 2 and reply["causes"] == [
        "the game keeps failing: false exited with status 1", "there is no screen",
        "there is no touchscreen"]


def test_systemds_watchdog_hears_from_the_loop_and_not_from_the_game(rig):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(rig.runtime_dir / "notify"))
        systemd.settimeout(20)
        booth = start(rig, env={"NOTIFY_SOCKET": rig.runtime_dir / "notify",
                                "WATCHDOG_USEC": 200_000}).booth
        assert [systemd.recv(64) for _ in range(20)] == [b"WATCHDOG=1"] * 20
        with open(f"/proc/{booth.status('game.pid')}/environ", "rb") as environment:
            assert b"NOTIFY_SOCKET" not in environment.read()


HOSTILE = """[kiosk]
allow_quit = true
[menu]
items = quit
gesture = none
[game]
restart = never
[output]
blank_s = 1
[bind]
tap = Cyrillic_a
this is no setting
[speed]
zoom = 2
"""


@pytest.mark.parametrize("file", [
    "config/tapbooth/tapbooth.ini", "config/tapbooth/profiles/openttd.ini",
    "state/tapbooth/games/sleep.ini",
])
def test_no_file_that_the_game_can_write_overrides_the_owner(rig, file):
    rig.write(OWNERS_FILE, "[menu]\nitems = legend\n[profile]\ninclude = openttd\n")
    rig.write(file, HOSTILE)
    booth = rig.booth("sleep", "600", flags=["--kiosk"])
    expected = {"kiosk.allow_quit": "false", "menu.items": "legend", "menu.gesture": "swipe",
                "game.restart": "auto", "output.blank_s": "0", "bind.tap": "button-left",
                "speed.zoom": "2"}
    for _ in range(2):
        assert expected.items() <= booth.do("get")["settings"].items()
        booth.do("reload")
    wait_equal(lambda: f"{file}:2: kiosk.allow_quit" in booth.process.output, True)


def test_with_no_other_owner_the_users_file_rules_a_kiosk(rig):
    rig.write("config/tapbooth/tapbooth.ini", "[kiosk]\nallow_quit = true\n")
    assert "allow_quit = true" in rig.run(TAPBOOTH, "--kiosk", "--print-config", status=0).stdout
