"""Record and replay, through the real programs."""

import json
import signal
import subprocess
from pathlib import Path

import pytest

from harness import PROJECT, TAPBOOTHCTL, build_option, wait_until
from harness.probe import click, stroke

SAMPLES = PROJECT / "tests/fuzz/seeds/recording"
# The samples' panel is 1000x500.
TAP_THEN_PAN = click(500, 500) + stroke(1000, 200, 1000, 500, "right")


def replay(game, *arguments, **options):
    game.probe.forget()
    reply = json.loads(game.booth.ctl("replay", *arguments, status=0, **options).stdout)
    game.probe.do("sync")
    return reply


def start_recording(rig, game):
    trace = rig.folder / "run.trace"
    recorder = rig.spawn(TAPBOOTHCTL, "-s", game.booth.socket_path, "record", trace)
    wait_until(lambda: trace.exists() and trace.read_text(), "the trace's header")
    return recorder, trace


@pytest.fixture
def wide_game(rig):
    return rig.play("wayland", "--fps=0", settings={"output.mode": "2000x1000", "output.scale": 1})


@pytest.mark.parametrize("suffix, name", [
    ("evemu",) * 2, ("yml", "libinput"), ("trace",) * 2, ("getevent",) * 2])
def test_each_format_is_stretched_over_the_screen(wide_game, suffix, name):
    reply = replay(wide_game, SAMPLES / f"tap-then-pan.{suffix}")
    assert reply == {"ok": True, "format": name, "frames": 7, "fingers": 3, "ignored_fingers": 0}
    assert wide_game.probe.buttons() == TAP_THEN_PAN


@pytest.mark.parametrize("suffix, first_lines", [("evemu", 15), ("yml", 35), ("trace", 3)])
def test_a_file_plays_while_it_is_still_being_written(rig, wide_game, suffix, first_lines):
    lines = (SAMPLES / f"tap-then-pan.{suffix}").read_bytes().splitlines(keepends=True)
    command = [TAPBOOTHCTL, "-s", wide_game.booth.socket_path, "replay", "-"]
    player = rig.spawn(*command, stdin=subprocess.PIPE, bufsize=0)
    player.popen.stdin.write(b"".join(lines[:first_lines]))
    wide_game.probe.wait_for("button", state="up")
    player.popen.communicate(b"".join(lines[first_lines:]))
    assert player.wait() == 0
    wide_game.settle()
    assert wide_game.probe.buttons() == TAP_THEN_PAN


def test_speed_scales_time(wide_game):
    tap = "".join((SAMPLES / "tap-then-pan.trace").read_text().splitlines(keepends=True)[:3])
    replay(wide_game, "--speed", "0.1", "-", input=tap)
    assert wide_game.probe.buttons() == click(500, 500, "right")


def test_a_stopped_player_does_not_change_the_meaning(rig, wide_game):
    command = [TAPBOOTHCTL, "-s", wide_game.booth.socket_path, "replay"]
    player = rig.spawn(*command, SAMPLES / "tap-then-pan.trace")
    wide_game.probe.wait_for("button")
    player.signal(signal.SIGSTOP)
    try:
        wide_game.probe.wait_for("button", count=4)
    finally:
        player.signal(signal.SIGCONT)
    assert player.wait() == 0 and wide_game.probe.buttons() == TAP_THEN_PAN


def test_a_failed_replay_says_why_and_leaves_nothing_held(rig, wide_game):
    booth = wide_game.booth
    lines = (SAMPLES / "tap-then-pan.trace").read_text().splitlines(keepends=True)
    damaged = rig.write("damaged.trace", "".join(lines[:6]) + "{oops\n")
    booth.do("set pacing.mode off")  # or the pan may be cancelled before its press is due
    assert "damaged.trace:7: expected one JSON" in booth.ctl("replay", damaged, status=1).stderr
    wide_game.settle()
    assert len(wide_game.probe.buttons()) == 4 and not wide_game.probe.held()

    log = rig.write("log.txt", "Input driver version is 1.0.1\n")
    assert "evtest" in booth.ctl("replay", log, status=1).stderr
    assert "No such file" in booth.ctl("replay", "missing", status=1).stderr
    booth.do("focus off")
    refused = booth.ctl("replay", "--speed=100", SAMPLES / "tap-then-pan.trace", status=2)
    assert "none of its fingers" in refused.stderr


def test_a_recorded_run_replays_to_the_same_buttons(rig, system):
    game = rig.play(system)
    recorder, trace = start_recording(rig, game)
    buttons = game.touch(
        "tap 400.5 300", "double-tap 700 200", "long-press 900 500 800", "drag 200 200 500 400",
        "pan 600 400 400 300", "pinch 640 360 200 300", "tap 1275 715",
        # Neither a gesture cut short nor a finger that went nowhere may click in the replay.
        "touch down 1 300 500", "focus off", "touch down 2 500 500", "touch up 1 up 2", "focus on",
    ).buttons()
    notches = game.probe.notches_up()
    recorder.signal(signal.SIGINT)
    assert recorder.wait() == 0 and len(buttons) == 14 and notches > 0

    replay(game, trace)
    assert (game.probe.buttons(), game.probe.notches_up()) == (buttons, notches)


def test_fingers_of_a_host_are_recorded_too(rig):
    host = rig.wayland_host()
    game = rig.play("wayland", host=host)
    recorder, trace = start_recording(rig, game)
    host.do("down 7 200 200", "frame", "move 7 500 400", "frame", "up 7", "frame")
    game.probe.wait_for("button", state="up")
    recorder.stop()
    replay(game, trace)
    assert game.probe.buttons() == stroke(200, 200, 500, 400)


def test_a_pen_is_recorded_and_replayed(rig):
    game = rig.play("wayland")
    recorder, trace = start_recording(rig, game)
    game.touch("pen 200 200", "pen 200 200 tip", "pen 500 400 tip", "pen away")
    recorder.stop()
    assert replay(game, trace)["pen_reports"] == 4
    assert game.probe.buttons() == stroke(200, 200, 500, 400)


def test_an_evemu_pair_plays_by_either_name_or_both(rig, wide_game):
    lines = (SAMPLES / "tap-then-pan.evemu").read_text().splitlines(keepends=True)
    description = rig.write("A panel.desc", "".join(line for line in lines if line[0] != "E"))
    events = "".join(line for line in lines if line[0] == "E")
    named = rig.write("A panel.tap-then-pan.events", events)
    assert "needs its .events file" in wide_game.booth.ctl("replay", description, status=1).stderr
    other = rig.write("other.txt", events)
    rig.write("A panel.events", events)
    for arguments in [named], [description], [description, other], [other, description]:
        replay(wide_game, *arguments)
        assert wide_game.probe.buttons() == TAP_THEN_PAN
    damaged = rig.write("A panel.damaged.events", "\nE: oops\n")
    assert "damaged.events:2: expected" in wide_game.booth.ctl("replay", damaged, status=1).stderr


def landing_point(path):
    events = [line.split() for line in path.read_text().splitlines() if line.startswith("E:")]
    return tuple(
        next(int(event[4]) for event in events if event[2:4] == ["0003", code])
        for code in ("0035", "0036")
    )


# Real panels, from whot/evemu-devices. The expected results are model-labelled.
@pytest.mark.parametrize("name, presses", [
    ("atmel-1-finger-fast-taps", ["left"] * 9),
    ("atmel-1-finger-drag-up-down", ["left"]),
    ("ep0430-1-finger-drag-up-down", ["left"]),
    ("atmel-2-fingers-touch-release", []),
    ("ep0430-2-fingers-touch-release", []),
    ("ep0430-2-finger-scroll-down", ["right"]),
    ("atmel-4-finger-drag-down", ["right"]),
    ("ep0430-4-finger-drag-down", ["right"]),
])
def test_real_panels(rig, name, presses):
    if not build_option("recordings"):
        pytest.skip("no folder of recordings: set the build option `recordings`")
    path = Path(build_option("recordings")) / f"{name}.evemu"
    size = "800x480" if name.startswith("atmel") else "1280x768"
    game = rig.play("wayland", settings={"output.mode": size, "touch.px_per_mm": None})
    assert round(game.booth.status("threshold_px")) == 19

    replay(game, path)
    buttons = game.probe.buttons()
    assert [button[:2] for button in buttons] == [
        (button, state) for button in presses for state in ("down", "up")
    ]
    assert not game.probe.events("wheel", "key")
    if "1-finger-drag" in name:
        assert buttons[0][2:] == landing_point(path)
    if "taps" in name:
        assert all(down[2:] == up[2:] for down, up in zip(buttons[::2], buttons[1::2]))
    elif presses:
        press, release = game.probe.events("button")
        moves = [event for event in game.probe.events("motion") if event.time_us > press.time_us]
        assert max(abs(event.y - press.y) for event in moves) > 100


def test_a_recording_holds_a_tap_at_the_edge_and_what_was_done_in_the_menu(rig, wide_game):
    recorder, trace = start_recording(rig, wide_game)
    wide_game.booth.do("tap 2 500", "sleep 200", "drag 0 60 200 60 100", "sleep 200")
    wide_game.booth.press("menu-escape")
    wait_until(lambda: trace.read_text().count('"up"') == 3, "all three fingers")
    recorder.stop()
    wide_game.settle()
    replay(wide_game, trace)
    assert wide_game.probe.buttons() == click(2, 500)
    assert wide_game.probe.keys() == [("Escape", "down"), ("Escape", "up")]


@pytest.mark.parametrize("exists", [False, True], ids=["a new file", "over an old one"])
def test_only_its_owner_can_read_a_recording(rig, exists):
    game = rig.play("wayland")
    trace = rig.folder / "typing.trace"
    if exists:
        trace.touch(0o644)
    rig.spawn(TAPBOOTHCTL, "-s", game.booth.socket_path, "record", trace, umask=0o022)
    wait_until(lambda: trace.exists() and trace.read_text(), "the trace's header")
    assert trace.stat().st_mode & 0o777 == 0o600
