"""The player's file: what goes into it, and what happens when nothing can."""

import os
import resource

import pytest

from harness import wait_until
from harness.menu import choose, targets

SLOWER_ZOOM = "menu-settings", "settings-zoom", "setting-speed.zoom-less"


@pytest.fixture
def file(rig):
    return rig.folder / "state/tapbooth/games/probe-wayland.ini"


def start(rig, *flags, **options):
    return rig.play("wayland", flags=flags, **options).booth


def saved(file):
    return [line for line in file.read_text().splitlines() if line and not line.startswith("#")]


def value(booth, key):
    return booth.do(f"get {key}")["value"]


def test_the_menu_saves_its_own_changes_for_that_game_alone(rig, file):
    booth = start(rig, "--profile=rts-keys")
    booth.do("set feedback.ring false")
    choose(booth, *SLOWER_ZOOM)
    assert saved(file) == ["[speed]", "zoom = 0.75"]
    assert os.listdir(file.parent) == [file.name]
    assert value(start(rig), "speed.zoom") == "0.75"
    assert value(rig.play("x11").booth, "speed.zoom") == "1"
    booth.press("menu-undo")
    assert saved(file) == []


def test_save_keeps_the_differences_but_not_the_flags_or_the_machine(rig, file):
    booth = start(rig, "--profile=rts-keys", "--touch", "--set=pan.invert=true")
    booth.do("set control.escape.x 3", "set output.blank_s 900", "set keyboard.layout de",
             'set control.new.label " #1"', "set control.new.action F2")
    assert booth.do("save")["path"] == str(file)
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
    choose(second, "menu-mode", "value-direct")
    assert saved(file) == ["[touch]", "mode = direct", "[speed]", "zoom = 0.75"]


def test_deleted_buttons_stay_deleted_and_defaults_empty_the_file(rig, file):
    booth = start(rig, "--profile=rts-keys", "--touch", settings={"output.mode": "1280x1000"})
    choose(booth, "menu-settings", "settings-layout", "edit-alt", "editor-delete",
           "editor-add", "key-p", "editor-delete")
    assert saved(file) == ["[control alt]", "hidden = true"]
    booth.press("editor-undo")
    assert "action = p" in saved(file)
    booth.press("editor-done")
    choose(booth, "menu-settings", "settings-keyboard", "setting-keyboard.layout", "value-fr")
    assert "layout = fr" in saved(file)
    booth.press("menu-back", "settings-defaults", "menu-close")
    assert saved(file) == [] and "alt" in targets(booth)


def test_a_full_disk_is_told_on_the_screen_and_loses_nothing(rig, file):
    booth = start(rig)
    choose(booth, *SLOWER_ZOOM)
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
    assert "Not saved" in booth.status("message") and value(booth, "speed.zoom") == "0.75"


def test_a_hand_written_file_is_read_and_never_rewritten(rig, file):
    text = "# mine\n[pan]\ninvert = true\n"
    rig.write(file, text)
    booth = start(rig)
    choose(booth, *SLOWER_ZOOM)
    assert "written by hand" in booth.ask("save")["error"]
    assert file.read_text() == text and value(booth, "pan.invert") == "true"


def test_a_file_that_no_longer_loads_does_not_stop_the_game(rig, file):
    booth = start(rig)
    choose(booth, *SLOWER_ZOOM)
    broken = file.read_text() + "zoom = fast\n"
    file.write_text(broken)
    booth = start(rig)
    assert booth.status("message")
    wait_until(lambda: "probe-wayland.ini:5" in booth.process.output, "the error")
    assert not booth.ask("save")["ok"] and file.read_text() == broken
