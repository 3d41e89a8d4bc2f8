"""Seeing, waiting, typing and pressing, as a script does them."""

import json
import signal
import subprocess

import pytest
from PIL import Image

from harness import TAPBOOTH, TAPBOOTHCTL, wait_equal, wait_until
from harness.picture import BLUE, GREEN, RED, YELLOW, probe_box
from harness.probe import click


def typed(game):
    game.settle()
    return [name for name, state in game.probe.keys() if state == "down" and name != "Shift_L"]


@pytest.mark.parametrize("transform", ["normal", "90", "180", "270", "flipped", "flipped-90",
                                       "flipped-180", "flipped-270"])
def test_a_screenshot_is_upright_and_has_the_pixels_that_grim_sees(rig, transform):
    booth = rig.play("wayland", settings={"output.transform": transform,
                                          "output.mode": "642x401"}).booth
    size = booth.status("output.width"), booth.status("output.height")
    wait_equal(lambda: probe_box(booth.screenshot()), (0, 0, *size))
    rig.run("grim", "-c", "grim.png", env=booth.env, status=0)
    grims = Image.open(rig.folder / "grim.png").convert("RGB")
    assert booth.screenshot().tobytes() == grims.tobytes()


def test_a_region_goes_to_a_file_with_any_name_or_to_standard_output(rig):
    booth = rig.play("wayland").booth
    booth.script("wait still", "screenshot my shot.png 639 359 2 2  # the middle")
    assert list(Image.open(rig.folder / "my shot.png").getdata()) == [RED, GREEN, BLUE, YELLOW]
    with (rig.folder / "piped.png").open("wb") as file:
        writer = rig.spawn(TAPBOOTHCTL, "-s", booth.socket_path, "screenshot", stdout=file)
        assert writer.wait() == 0
    assert Image.open(rig.folder / "piped.png").size == (1280, 720)


@pytest.mark.parametrize("command, status, cause", [
    ("screenshot a.png 1200 0 81 10", 2, "within the screen's 1280x720"),
    ("screenshot a.png 1 2 3", 1, "usage: screenshot"),
    ("screenshot a.png 1 2 0 0", 1, "usage: screenshot"),
    ("screenshot missing/a.png", 1, "missing/a.png: No such file"),
    ("screenshot /dev/full", 1, "No space left"),
    ("wait still soon", 1, "usage: wait still"),
    ("wait still -5", 1, "usage: wait still"),
    ("wait change missing.png", 1, "missing.png: No such file"),
    ("wait change 10 10 20 20 100", 2, "no pixel changed in the region 10 10 20 20"),
    ("press menu-quit 100", 2, 'nothing is called "menu-quit"'),
    ("press", 1, "usage: press"),
    (f"type {'a' * 1025}", 2, "the limit is 1024 bytes"),
])
def test_a_failure_names_its_cause(rig, command, status, cause):
    booth = rig.play("wayland").booth
    booth.script("wait still")
    assert cause in booth.ctl(*command.split(), status=status).stderr
    assert not (rig.folder / "a.png").exists()


def test_wait_still_needs_a_picture_and_says_which_part_keeps_changing(rig):
    booth = rig.booth("sleep", "60")
    assert "has no window" in booth.ctl("wait", "still", 100, status=2).stderr

    game = rig.play("wayland", "--fps=0")
    game.probe.do("paint 1 1 1")  # its lower half counts the frames
    game.touch("tap 400 300")
    game.booth.script("wait still 0 0 1280 300")
    assert "the region 636 360 8 360 changed" in game.booth.ctl(
        "wait", "still", 2000, status=2).stderr


def test_wait_change_sees_a_change_that_came_before_it(rig):
    game = rig.play("wayland", "--fps=0")
    game.probe.do("paint 1 1 1")  # its upper half shows the pointer's place
    game.touch("tap 100 100")
    top = "0 0 1280 300"
    game.booth.script(f"wait still {top}", "tap 400 300", "sleep 300", f"wait change {top} 5000",
                      f"wait still {top}", "screenshot before.png")
    game.booth.ctl("wait", "change", "before.png", *top.split(), 200, status=2)
    game.touch("tap 800 300")
    game.booth.ctl("wait", "change", "before.png", *top.split(), status=0)


def test_type_writes_what_the_layout_lacks_and_leaves_no_key_down(rig, system):
    game = rig.play(system)
    game.booth.ctl("type", " #-é", "Aß\n", status=0)
    assert typed(game) == "space numbersign minus eacute space A ssharp Return".split()
    assert game.probe.held() == set()


def test_type_takes_more_new_characters_than_there_are_spare_keys_and_minds_caps_lock(rig):
    game = rig.play("wayland")
    text = "".join(map(chr, range(0x4e00, 0x4e00 + 40)))
    game.booth.do("key Caps_Lock", f"type aBé{text}")
    assert typed(game) == ["Caps_Lock", "a", "B", "eacute", *(f"U{ord(each):X}" for each in text)]


def test_type_says_when_the_game_cannot_get_it(rig):
    booth = rig.play("wayland").booth
    booth.control.socket.sendall(b"type \xff\n")
    assert "UTF-8" in booth.control.read()["error"]
    booth.do("focus off")
    assert booth.ask("type abc")["code"] == "undelivered"


def test_press_waits_for_its_control(rig):
    game = rig.play("wayland")
    presser = rig.spawn(TAPBOOTHCTL, "-s", game.booth.socket_path, "press", "menu-escape", 20000)
    game.booth.wait_status("clients", 2)
    game.booth.do("key menu")
    assert presser.wait() == 0
    assert typed(game) == ["Escape"]


def test_two_taps_close_together_click_where_each_says(rig):
    game = rig.play("wayland")
    assert game.touch("tap 560 273", "tap 560 289").buttons() == click(560, 273) + click(560, 289)


def test_wait_window_waits_for_a_tapbooth_that_has_no_runtime_folder(rig):
    # A /tmp of its own, since the folder that tapbooth falls back on is the same for every test.
    probe = rig.probe("wayland")
    script = f"""{TAPBOOTHCTL} wait window 20000 & waiter=$!
        {TAPBOOTH} --headless -- {probe.command[0]} >&2 &
        wait $waiter && {TAPBOOTHCTL} quit && wait && stat -c %a /tmp/tapbooth-$(id -u)"""
    keep = [word for path in (rig.folder, TAPBOOTH.parents[2]) for word in ("--bind", path, path)]
    result = rig.run("bwrap", "--dev-bind", "/", "/", "--perms", 1777, "--tmpfs", "/tmp", *keep,
                     "sh", "-c", script, env={"XDG_RUNTIME_DIR": None}, status=0, timeout=60)
    assert result.stdout.split()[-1] == "700"
    assert "no running tapbooth" in rig.run(TAPBOOTHCTL, "wait", "window", 50, status=1).stderr


def test_a_replay_presses_the_keys_that_the_recording_did(rig):
    host = rig.wayland_host()
    game = rig.play("wayland", host=host)
    trace = rig.folder / "run.trace"
    recorder = rig.spawn(TAPBOOTHCTL, "-s", game.booth.socket_path, "record", trace,
                         stdout=subprocess.DEVNULL)
    wait_until(lambda: trace.exists() and trace.read_text(), "the header")

    def received():
        game.settle()
        found = [(event.name, event.state) for event in game.probe.events("key", "button")]
        game.probe.forget()
        return found

    game.booth.do("key Ctrl+u", "tap 400 300", 'type é "#', "key Shift down", "tap 800 300")
    host.do("key 30 1", "key 30 0")
    game.probe.wait_for("key", name="A", state="up")
    game.booth.do("wait idle", "focus off", "focus on", "key menu")
    game.booth.press("menu-escape")
    recorded = received()
    recorder.signal(signal.SIGINT)
    assert recorder.wait() == 0
    assert json.loads(trace.read_text().splitlines()[0])["version"] == 2

    game.booth.ctl("replay", trace, status=0)
    assert ("eacute", "down") in recorded and received() == recorded


def test_a_trace_cannot_smuggle_a_command_in_a_key(rig):
    booth = rig.play("wayland").booth
    trace = ('{"format":"tapbooth-trace","version":2,"width":1,"height":1}\n'
             '{"time_us":0,"changes":[],"key":"a\\nquit"}\n')
    assert "expected a key's name" in booth.ctl("replay", "-", input=trace, status=1).stderr
    assert booth.status("game.pid")
