"""The socket's commands and events, as a script uses them."""

import json
import os
import re
from pathlib import Path

import pytest

from harness import wait_equal, wait_until
from harness.probe import click, stroke


@pytest.fixture
def game(rig):
    return rig.play("wayland")


def events_until(connection, **fields):
    events = [connection.read()]
    while not fields.items() <= events[-1].items():
        events.append(connection.read())
    return events


def undelivered(reply, cause):
    return not reply["ok"] and reply["code"] == "undelivered" and cause in reply["error"]


def test_each_gesture_command(game):
    assert game.touch("tap 400 300").buttons() == click(400, 300)
    assert game.touch("double-tap 600 300").buttons() == click(600, 300) * 2
    assert game.touch("long-press 800 300").buttons() == click(800, 300, "right")
    assert game.touch("drag 200 200 500 400").buttons() == stroke(200, 200, 500, 400)
    assert game.touch("pan 500 400 300 200").buttons() == stroke(500, 400, 300, 200, "right")
    assert game.touch("pinch 640 360 200 400").notches_up() > 10 and not game.probe.buttons()
    assert game.touch("pinch 640 360 400 200").notches_up() < -10


def test_instant_gestures_are_whole(game):
    assert game.touch("tap 400 300 0").buttons() == click(400, 300)
    assert game.touch("drag 200 200 500 400 0").buttons() == stroke(200, 200, 500, 400)
    assert game.touch("pan 500 400 300 200 0").buttons() == stroke(500, 400, 300, 200, "right")


def test_the_reply_comes_once_the_game_has_been_sent_everything(rig):
    game = rig.play("wayland", "--fps=8")
    game.booth.do("tap 400 300 0")
    game.probe.do("sync")
    assert game.probe.buttons() == click(400, 300)


def test_fingers_of_one_frame_move_together(game):
    probe = game.touch(
        "touch down 1 300 300 down 2 500 300",
        "touch move 1 400 300 move 2 600 300",
        "touch up 1 up 2",
    )
    assert probe.buttons() == stroke(400, 300, 500, 300, "right") and not probe.events("wheel")


def test_a_frame_with_a_wrong_change_plays_none(game):
    assert "not down" in game.booth.ask("touch down 1 300 300 up 2")["error"]
    too_many = " ".join(f"down {finger} 300 300" for finger in range(33))
    assert "32" in game.booth.ask(f"touch {too_many}")["error"]
    assert game.booth.do("stats")["fingers"] == 0


def test_keys(game):
    assert game.touch("key Ctrl+s").keys() == [
        ("Control_L", "down"), ("s", "down"), ("s", "up"), ("Control_L", "up"),
    ]
    status = game.booth.do("key a down", "key button-middle down", "status")
    assert (status["keys"], status["buttons"]) == (["a"], ["button-middle"])
    game.touch("key a up", "key button-middle up", "key a up")
    assert not game.probe.held()
    assert "Nope" in game.booth.ask("key Nope")["error"]


def test_a_gesture_that_the_game_cannot_get_says_why(rig):
    game = rig.play("wayland", "--size=600x600")
    booth = game.booth
    assert undelivered(booth.ask("tap 10 300"), "bars")
    assert booth.do("touch down 4 30 300")["ignored"] == [4]
    booth.do("touch up 4", "focus off")
    assert undelivered(booth.ask("tap 640 360"), "focus")
    assert undelivered(booth.ask("key a"), "focus")
    booth.do("focus on")

    other = booth.connect()
    for interruption, cause in [("set touch.mode hover", "cut short"), ("focus off", "focus")]:
        other.send("long-press 640 360 2000")
        booth.wait_status("fingers", 1)
        booth.do(interruption)
        assert undelivered(other.read(), cause)


def test_holds_are_counted_over_connections(game):
    booth, other = game.booth, game.booth.connect()
    other.do("hold cursor", "hold cursor", "hold edge-scroll")
    assert booth.do("hold cursor")["holds"] == {"cursor": 3, "edge-scroll": 1}
    assert booth.status("edge.suppressed_by") == ["hold"]
    assert not booth.ask("release edge-scroll")["ok"]
    other.close()
    booth.wait_status("holds", {"cursor": 1, "edge-scroll": 0})
    assert booth.status("cursor.look") == "visible"
    assert booth.do("cursor hide")["cursor"]["look"] == "hidden"
    assert booth.do("cursor auto")["cursor"]["look"] == "visible"
    assert booth.do("release cursor", "status")["cursor"]["look"] == "hidden"


def test_settings_change_until_a_reload(game):
    booth = game.booth
    assert booth.do("set bind.tap button-middle")["value"] == "button-middle"
    assert game.touch("tap 400 300").buttons() == click(400, 300, "middle")
    assert "long_press_ms" in booth.ask("set touch.long_press_ms soon")["error"]
    assert booth.do("reload", "get bind.tap")["value"] == "button-left"
    assert booth.do("profile direct", "status")["mode"] == "direct"
    assert not booth.ask("profile missing")["ok"] and booth.do("profile")["profile"] == "direct"


@pytest.mark.slow
def test_every_setting_can_be_set_to_what_it_reads(game):
    settings = game.booth.do("profile fps", "get")["settings"]
    assert any(key.startswith("control.") for key in settings)
    game.booth.do(*(f"set {key} = {value}" for key, value in settings.items()))
    assert game.booth.do("get")["settings"] == settings


def test_legend_and_layer(game):
    booth = game.booth
    assert booth.do("legend show")["open"] and booth.status("edge.suppressed_by") == ["legend"]
    legend = booth.do("legend hide")
    assert not legend["open"] and any("Tap" in row["input"] for row in legend["rows"])
    assert booth.do("profile rts-keys", "layer keyboard")["layer"] == "keyboard"
    assert "attic" in booth.ask("layer attic")["error"]


def test_waiting_times_out_and_wakes(game):
    booth, other = game.booth, game.booth.connect()
    game.probe.do("hide")
    booth.wait_status("game.window", None)
    assert booth.ask("wait window 20")["code"] == "timeout"
    other.send("wait window")
    game.probe.do("show")
    assert other.read() == {"ok": True}

    booth.do("touch down 1 400 300")
    assert other.ask("wait idle 20")["code"] == "timeout"
    other.send("wait idle")
    booth.do("touch cancel 1")
    assert other.read() == {"ok": True}


def test_restart_runs_the_same_game_and_quit_ends_all(game, rig):
    booth, watcher = game.booth, game.booth.connect()
    watcher.do("subscribe game")
    pid = booth.status("game.pid")
    assert "read once" in booth.ask(f"set game.command touch {rig.folder}/ran")["error"]
    booth.do("restart", "wait window")
    assert booth.status("game.pid") == game.probe.pid != pid
    events = {event["change"]: event for event in events_until(watcher, change="window")}
    assert events["exited"]["status"] == 0 and game.probe.events("term")
    assert events["started"]["pid"] == game.probe.pid
    booth.do("quit")
    assert list(iter(watcher.read, None))[-1]["event"] == "end"
    booth.process.wait()
    assert not booth.socket_path.exists() and not (rig.folder / "ran").exists()


def test_subscribers_get_only_their_topics(game):
    watcher = game.booth.connect()
    watcher.do("subscribe key focus")
    game.booth.do("tap 400 300", "key Escape", "focus off")
    key_down, key_up, focus = events_until(watcher, event="focus")
    assert (key_down["key"], key_down["code"], key_down["pressed"]) == ("Escape", 1, True)
    assert not key_up["pressed"] and focus["lost"] == ["command"]


def test_a_title_stays_data_whatever_its_bytes(rig, system):
    title = b'a"b\\c\n{"ok":false}\x1b[2J\xc2\x9b\xc3\xa9'
    title += b"\xff" if system == "x11" else b""  # Wayland itself forbids what is not UTF-8
    game = rig.play(system, f"--title={os.fsdecode(title)}")
    expected = title.decode(errors="replace")
    assert game.booth.status("game.title") == expected
    assert json.loads(game.booth.ctl("status").stdout)["game"]["title"] == expected
    text = game.booth.ctl("--pretty", "status").stdout
    assert r'a"b\c\x0a{"ok":false}\x1b[2J\x9bé' in text


def test_idle_clients_never_wake_tapbooth(rig):
    game = rig.play("wayland", "--fps=0")
    watcher, sleeper = game.booth.connect(), game.booth.connect()
    watcher.do("subscribe")
    sleeper.send("sleep 3600000")
    game.touch("tap 400 300")

    def wakeups():
        status = Path(f"/proc/{game.booth.process.pid}/status").read_text()
        return sum(map(int, re.findall(r"ctxt_switches:\s*(\d+)", status)))

    def wakeups_in_a_while():
        before = wakeups()
        rig.run("sleep", "0.5")
        return wakeups() - before

    wait_equal(wakeups_in_a_while, 0)
    wait_until(lambda: game.booth.status("clients") == 3, "all to be still connected")
