"""The player's file: what goes into it, and what happens when nothing can."""

import fcntl
import os
import re
import resource
from contextlib import contextmanager
from pathlib import Path

import pytest

from harness import TAPBOOTH, wait_equal, wait_until
from harness.menu import choose, targets
from harness.probe import click, stroke

SLOWER_ZOOM = "menu-settings", "settings-zoom", "setting-speed.zoom-less"


@pytest.fixture
def file(rig):
    return rig.folder / "state/tapbooth/games/probe-wayland.ini"


def start(rig, *flags, **options):
    return rig.play("wayland", flags=flags, **options).booth


def saved(file):
    lines = file.read_text().splitlines() if file.exists() else ["no file"]
    return [line for line in lines if line and not line.startswith("#")]


def wait_saved(file, *lines):
    """A change in the menu is written a moment later."""
    wait_equal(lambda: saved(file), list(lines))


@contextmanager
def locked(file):
    folder = os.open(file.parents[1], os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_EX)
    try:
        yield
    finally:
        os.close(folder)


def value(booth, key):
    return booth.do(f"get {key}")["value"]


def test_the_menu_saves_its_own_changes_for_that_game_alone(rig, file):
    booth = start(rig, "--profile=rts-keys")
    booth.do("set feedback.ring false")
    choose(booth, *SLOWER_ZOOM)
    wait_saved(file, "[speed]", "zoom = 0.75")
    assert os.listdir(file.parent) == [file.name]
    assert value(start(rig), "speed.zoom") == "0.75"
    assert value(rig.play("x11").booth, "speed.zoom") == "1"
    booth.press("menu-undo")
    wait_saved(file)


def test_save_keeps_the_differences_but_not_the_flags_or_the_machine(rig, file):
    booth = start(rig, "--profile=rts-keys", "--touch", "--set=pan.invert=true")
    booth.do("set control.escape.x 3", "set output.blank_s 900", "set keyboard.layout de",
             'set control.new.label " #1"', "set control.new.action F2")
    reply = booth.do("save")
    assert (reply["path"], reply["left_out"]) == (str(file), ["output.blank_s"])
    expected = ["[keyboard]", "layout = de", "[control escape]", "x = 3",
                "[control new]", 'label = " #1"', "action = F2"]
    assert saved(file) == expected

    # A flag hides a saved value for one run, and does not replace it.
    booth = start(rig, "--profile=rts-keys", "--set=control.escape.x=5")
    booth.do("save")
    assert saved(file) == expected and value(booth, "control.new.label") == " #1"
    # Without its profile, the moved button does not come back as a blank one.
    assert list(targets(start(rig, "--touch"))) == ["new"]


def test_two_runs_keep_each_others_changes(rig, file):
    first, second = start(rig), start(rig)
    choose(first, *SLOWER_ZOOM)
    choose(second, "menu-settings", "settings-taps", "setting-touch.mode", "value-direct")
    wait_saved(file, "[touch]", "mode = direct", "[speed]", "zoom = 0.75")


def test_deleted_buttons_stay_deleted_and_defaults_empty_the_file(rig, file):
    booth = start(rig, "--profile=rts-keys", "--touch", settings={"output.mode": "1280x1000"})
    choose(booth, "menu-settings", "settings-layout", "edit-alt", "editor-delete",
           "editor-add", "key-p", "editor-delete")
    wait_saved(file, "[control alt]", "hidden = true")
    booth.press("editor-undo")
    wait_until(lambda: "action = p" in saved(file), "the button")
    booth.press("editor-done")
    choose(booth, "menu-settings", "settings-keyboard", "setting-keyboard.layout", "value-fr")
    wait_until(lambda: "layout = fr" in saved(file), "the layout")
    booth.press("menu-back", "settings-problems", "settings-defaults")
    booth.do("sleep 400")
    booth.press("settings-defaults", "menu-close")
    wait_saved(file)
    assert "alt" in targets(booth)


def test_a_full_disk_is_told_on_the_screen_and_loses_nothing(rig, file):
    booth = start(rig)
    choose(booth, *SLOWER_ZOOM)
    wait_saved(file, "[speed]", "zoom = 0.75")
    before, picture = file.read_text(), booth.screenshot()
    unlimited = resource.prlimit(booth.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(booth.process.pid, resource.RLIMIT_FSIZE, (20, unlimited[1]))
    booth.press("setting-speed.zoom-less")
    assert booth.ask("save")["code"] == "failed"
    resource.prlimit(booth.process.pid, resource.RLIMIT_FSIZE, unlimited)
    assert "Not saved" in booth.status("message")
    wait_until(lambda: booth.screenshot().getpixel((900, 40)) != picture.getpixel((900, 40)), "it")
    assert file.read_text() == before and os.listdir(file.parent) == [file.name]
    assert value(booth, "speed.zoom") == "0.5"
    booth.process.stop()
    assert saved(file) == ["[speed]", "zoom = 0.5"]


def test_a_read_only_disk_is_told_too(rig):
    booth = start(rig, env={"XDG_STATE_HOME": "/proc"})  # where not even root can write
    choose(booth, *SLOWER_ZOOM)
    booth.wait_status("message", "Not saved, but in use for now")
    assert value(booth, "speed.zoom") == "0.75"


def test_a_hand_written_file_is_read_and_what_it_says_is_kept(rig, file):
    text = "# mine\n[pan]\ninvert = true\n"
    rig.write(file, text)
    first = start(rig)
    choose(first, *SLOWER_ZOOM)
    first.process.stop()
    booth = start(rig)
    assert (value(booth, "pan.invert"), value(booth, "speed.zoom")) == ("true", "0.75")
    assert text in Path(booth.status("match.saved")).read_text()


def test_a_moved_control_outlasts_a_save_under_another_profile(rig):
    start(rig, "--profile=rts-keys").do("set control.escape.x 3", "save")
    booth = start(rig)
    choose(booth, *SLOWER_ZOOM, "menu-back", "settings-problems", "settings-defaults")
    booth.process.stop()
    assert value(start(rig, "--profile=rts-keys"), "control.escape.x") == "3"


def test_a_save_leaves_every_other_line(rig, file):
    first, second = start(rig), start(rig)
    first.do("set speed.pan 2", "save")
    by_hand = "; my button\n[Control Mine]\n  action = F5 ; quick\n\n[future]\nthing = 1"
    file.write_text(file.read_text() + by_hand)
    second.do("set pan.invert true", "save")
    choose(first, *SLOWER_ZOOM)
    first.process.stop()
    assert by_hand in file.read_text()
    booth = start(rig)
    keys = "speed.pan", "pan.invert", "speed.zoom", "control.mine.action"
    assert [value(booth, key) for key in keys] == ["2", "true", "0.75", "F5"]


def test_only_the_write_waits_for_the_lock(rig, file):
    game = rig.play("wayland")
    booth = game.booth
    booth.do("set speed.pan 2", "save")
    saver = booth.connect()
    with locked(file):
        choose(booth, *SLOWER_ZOOM, "setting-speed.zoom-less", "menu-close")
        saver.do("set pan.invert true")
        saver.send("save")
        booth.do("try speed.rotate 2", "try", "reload")
        assert value(booth, "speed.zoom") == "0.5" and booth.status("message") is None
        assert game.touch("tap 400 300").buttons() == click(400, 300)
        assert saved(file) == ["[speed]", "pan = 2"]
        file.write_text(file.read_text() + "rotate = 3\n")
    assert saver.read()["ok"]
    assert saved(file) == [
        "[pan]", "invert = true", "[speed]", "pan = 2", "rotate = 3", "zoom = 0.5"]


@pytest.mark.slow
def test_a_write_that_stalls_is_told_and_neither_save_nor_the_exit_waits_for_ever(rig, file):
    booth = start(rig)
    booth.do("set speed.pan 2", "save")
    with locked(file):
        booth.do("set speed.pan 3")
        assert "holds the lock" in booth.ask("save")["error"]
        assert booth.status("message") == "Not saved, but in use for now"
    wait_saved(file, "[speed]", "pan = 3")
    with locked(file):
        choose(booth, *SLOWER_ZOOM)
        booth.do("quit")
        assert booth.process.wait() == 0
    assert "the last changes are not saved" in booth.process.output
    assert saved(file) == ["[speed]", "pan = 3"]


def test_save_can_keep_some_settings_and_leave_the_rest(rig, file):
    booth = start(rig)
    booth.do("set feedback.debug true", "set speed.pan 2", "set gain.640x480.x 2")
    assert "speed.zoom has not been set" in booth.ask("save speed.pan speed.zoom")["error"]
    booth.do("save Speed.Pan gain.640x480")
    assert saved(file) == ["[speed]", "pan = 2", "[gain 640x480]", "x = 2"]
    assert booth.do("get feedback.debug")["layer"] == "set"


def slide(game, mm):
    """A quick stroke that slows down and lifts, at 10 px/mm."""
    shares = 0.6, 0.85, 0.95, 1
    return game.touch("touch after 0 down 0 400 300",
                      *(f"touch after 4 move 0 {400 + 10 * mm * share} 300" for share in shares),
                      "touch after 4 up 0").buttons()


def test_a_choice_that_equals_the_default_is_stored_and_keeps_its_meaning(rig, file):
    game = rig.play("wayland")
    game.booth.do("set touch.threshold_mm 3", "set speed.pan 1", "save")
    assert saved(file) == ["[touch]", "threshold_mm = 3", "slip = false", "[speed]", "pan = 1"]
    for each in game, rig.play("wayland"):
        assert slide(each, 4) == stroke(400, 300, 440, 300)


def test_a_larger_threshold_makes_taps_more_tolerant_and_stays_so(rig):
    booth = start(rig)
    booth.do("set touch.threshold_mm 4", "save")
    for each in booth, start(rig):
        assert (each.status("threshold_px"), value(each, "touch.slip")) == (40, "true")


@pytest.mark.parametrize("lines, slips", [
    ("threshold_mm = 4", "false"), ("threshold_min_px = 8", "false"),
    ("slip = true\nthreshold_mm = 2", "true"), ("slip = false", "false")])
def test_a_files_threshold_turns_slips_off_unless_it_says_otherwise(rig, lines, slips):
    profile = rig.write("mine.ini", f"[touch]\n{lines}\n")
    printed = rig.run(TAPBOOTH, "--print-config", "--profile", profile, status=0).stdout
    assert f"\nslip = {slips}\n" in printed


@pytest.mark.parametrize("mark, ending", [("", "\r\n"), ("\ufeff", "\n"), ("\ufeff", "\r\n")])
def test_a_file_saved_again_by_an_editor_is_as_a_clean_one(rig, file, mark, ending):
    start(rig).do("set speed.pan 2", "save")
    resaved = mark + file.read_text().replace("\n", ending)
    rig.write(file, resaved)
    assert start(rig).do("set speed.zoom 2", "save")["path"] == str(file)
    assert file.read_bytes().decode() == f"{resaved}zoom = 2{ending}"


def test_a_linked_file_stays_a_link(rig, file):
    start(rig).do("set speed.pan 2", "save")
    file.symlink_to(file.rename(rig.folder / "mine.ini"))
    start(rig).do("set speed.zoom 2", "save")
    assert file.is_symlink() and saved(file) == ["[speed]", "pan = 2", "zoom = 2"]


@pytest.mark.parametrize("lines", [
    "wobble = 1", "zoom = fast", "zoom", "\0\0\0", "[[[", "[bind]\ntap = Cyrillic_a",
    "[overlay]\nlayer = nowhere", "[keyboard]\nlayout = nowhere", "[menu]\nitems = none",
    "[device a]\nignore = true",
])
def test_one_bad_line_costs_that_line_and_is_named_and_kept(rig, file, lines):
    start(rig).do("set speed.pan 2", "save")
    good = file.read_text()
    place = f"{file.name}:{len((good + lines).splitlines())}"
    file.write_text(f"{good}{lines}\n[pan]\ninvert = true\n")
    booth = start(rig)
    assert (value(booth, "speed.pan"), value(booth, "pan.invert")) == ("2", "true")
    assert booth.status("message") == "A saved line is not in use"
    wait_until(lambda: place in booth.process.output, "the line's number")
    assert place in rig.run(TAPBOOTH, "--check-config", *rig.probe("wayland").command,
                            status=1).stderr
    booth.do("set speed.rotate 2", "save", "reload")
    assert value(booth, "speed.rotate") == "2"
    choose(booth, "menu-settings", "settings-problems", "settings-defaults")
    assert value(booth, "speed.pan") == "1"
    booth.process.stop()
    assert "pan = 2" not in file.read_text() and lines in file.read_text()


def test_a_layout_that_lacks_a_key_of_the_profile_costs_that_line(rig, file):
    start(rig).do("set speed.pan 2", "save")
    file.write_text(file.read_text() + "[keyboard]\nlayout = ru\n")
    booth = start(rig, "--profile", rig.write("mine.ini", "[bind]\ntwo_finger_tap = q\n"))
    assert (value(booth, "speed.pan"), value(booth, "keyboard.layout")) == ("2", "")


@pytest.mark.parametrize("then", [[], ["set speed.pan 2"], ["try speed.pan 2"], ["reload"]])
def test_defaults_can_be_undone_after_anything_and_after_a_restart(rig, then):
    booth = start(rig)
    booth.do("set pan.invert true", "save")
    for restarts in False, True:
        choose(booth, "menu-settings", "settings-problems", "settings-defaults", "menu-close")
        assert value(booth, "pan.invert") == "false"
        booth.do(*then, "status")
        if restarts:
            booth.process.stop()
            booth = start(rig)
        choose(booth, "menu-settings", "menu-undo", "menu-close")
        assert value(booth, "pan.invert") == "true"


def test_what_killed_saves_left_is_gone_after_the_next_start(rig, file):
    start(rig).do("set speed.pan 2", "save")
    old = "# Written by tapbooth, which rewrites this file for as long as this line is its first.\n"
    for name, text in {".a.ini.new": "[sp", "a.ini.x7Qk2B": old, "a.ini.aaaaaa": "",
                       "a.ini.backup": old, "a.ini.261231": old}.items():
        rig.write(file.with_name(name), text)
    start(rig)
    assert sorted(os.listdir(file.parent)) == ["a.ini.261231", "a.ini.backup", file.name]


def test_the_event_loop_touches_no_file_of_settings_while_the_game_is_played(rig, file):
    start(rig).do("set speed.pan 2", "save")
    probe, trace = rig.probe("wayland"), rig.folder / "trace"
    traced = rig.write("traced", "#!/bin/sh\nexec strace -D -o trace -y -e trace=%file,fsync,write "
                       f'{TAPBOOTH} "$@"\n')
    traced.chmod(0o755)
    booth = rig.booth(*probe.command, program=traced, env={"ASAN_OPTIONS": "detect_leaks=0"})
    booth.do("wait window 20000")
    choose(booth, *SLOWER_ZOOM, "menu-undo")
    booth.do("set speed.pan 3", "save", "reload", "profile rts-keys", "learn speed.rotate=2",
             "set play.kind trackpad")
    booth.process.stop()
    wait_until(lambda: "+++ exited" in trace.read_text(), "the end of the trace")
    assert saved(file) == ["[speed]", "pan = 3"]
    _, keeper, playing = trace.read_text().partition("/stat\"")  # of the keeper, as it starts
    assert keeper and re.findall(r".*(?:\.ini|/state/|fsync).*", playing) == []
