"""tapbooth in a window of the test host, which supplies fingers, a mouse and a keyboard."""

import pytest

from harness import wait_equal
from harness.hosts import (
    BTN_LEFT, BTN_MIDDLE, KEY_A, KEY_F4, KEY_LEFT, KEY_LEFTCTRL, KEY_LEFTSHIFT,
)
from harness.picture import probe_box
from harness.probe import click, stroke
from harness.rig import PATIENT

PRESS, RELEASE = f"button {BTN_LEFT} 1", f"button {BTN_LEFT} 0"


@pytest.fixture
def host(rig):
    return rig.wayland_host()


def tap(x, y):
    return f"down 0 {x} {y}", "frame", "up 0", "frame"


def begin_drag(host, probe):
    host.do("down 0 300 200", "frame", "move 0 500 400", "frame")
    probe.wait_for("poll", x=500, y=400, left=1)


def test_the_hosts_fingers_make_gestures(rig, host, system):
    probe = rig.play(system, host=host, settings=PATIENT).probe
    begin_drag(host, probe)
    host.do("up 0", "frame", *tap(900, 600))
    wait_equal(probe.buttons, stroke(300, 200, 500, 400) + click(900, 600))
    assert probe.events("touch") == []


def test_fingers_in_frames_of_their_own_still_pan(rig, host):
    probe = rig.play("wayland", host=host, settings=PATIENT).probe
    host.do("down 0 400 300", "frame", "down 1 600 300", "frame")
    for dx in range(20, 220, 20):
        host.do(f"move 0 {400 + dx} 300", "frame", f"move 1 {600 + dx} 300", "frame")
    host.do("up 0", "up 1", "frame")
    wait_equal(probe.buttons, stroke(500, 300, 700, 300, "right"))
    assert probe.events("wheel") == []


@pytest.mark.parametrize("interruption", ["cancel", "devices 1 1 0"])
def test_a_cancelled_or_unplugged_drag_is_released_once(rig, host, interruption):
    game = rig.play("wayland", host=host, settings=PATIENT)
    begin_drag(host, game.probe)
    host.do(interruption)
    wait_equal(game.probe.buttons, stroke(300, 200, 500, 400))
    assert game.touch("tap 900 600").buttons() == click(900, 600)


def test_losing_focus_mid_drag_releases_all_before_the_game_is_told(rig, host, system):
    game = rig.play(system, host=host, settings=PATIENT)
    probe = game.probe
    host.do(f"key {KEY_A} 1")
    begin_drag(host, probe)
    host.do("focus 0")
    told = probe.wait_for("focus", state="out")
    releases = probe.events("button", "key", state="up")
    assert sorted(event.name for event in releases) == ["a", "left"]
    assert all(event.time_us <= told.time_us for event in releases)
    assert game.booth.status("focus.lost") == ["host"]

    probe.forget()
    host.do("move 0 600 400", "frame", "up 0", "frame", "focus 1")
    probe.wait_for("focus", state="in")
    host.do(*tap(900, 600))
    wait_equal(probe.buttons, click(900, 600))


def test_losing_focus_under_a_resting_finger_does_not_click(rig, host):
    game = rig.play("wayland", host=host, settings=PATIENT)
    host.do("down 0 300 200", "frame")
    game.probe.wait_for("motion", x=300, y=200)
    host.do("focus 0", "up 0", "frame", "focus 1", *tap(900, 600))
    wait_equal(game.probe.buttons, click(900, 600))


def test_a_touch_on_the_unfocused_window_returns_to_it(rig, host, system):
    probe = rig.play(system, host=host).probe
    host.do("focus 0")
    probe.wait_for("focus", state="out")
    host.do(*tap(900, 600))
    wait_equal(probe.buttons, click(900, 600))


def test_a_key_released_elsewhere_is_up_and_edges_still_scroll(rig, host):
    game = rig.play("wayland", host=host, settings=PATIENT)
    host.do(f"key {KEY_LEFT} 1")
    game.booth.wait_status("edge.suppressed_by", ["pan-key"])
    host.do("focus 0", f"key {KEY_LEFT} 0", "focus 1")
    host.do("down 0 600 300", "frame", "move 0 1272 300", "frame")
    game.probe.wait_for("motion", x=1279, y=300)
    assert game.probe.keys() == [("Left", "down"), ("Left", "up")]


def test_a_modifier_released_elsewhere_modifies_nothing(rig, host, system):
    probe = rig.play(system, host=host).probe
    host.do(f"key {KEY_LEFTSHIFT} 1", "focus 0", f"key {KEY_LEFTSHIFT} 0", "focus 1")
    probe.wait_for("focus", state="in")
    host.do(f"key {KEY_A} 1")
    assert probe.wait_for("key", code=KEY_A).name == "a"


def test_a_host_with_only_a_touchscreen_can_play(rig, host):
    host.do("devices 0 0 1")
    probe = rig.play("wayland", host=host).probe
    host.do(*tap(900, 600))
    wait_equal(probe.buttons, click(900, 600))


def test_a_real_mouse_and_keyboard_pass_unfiltered(rig, host, system):
    game = rig.play(system, host=host)
    host.do("mouse 3 715", f"button {BTN_MIDDLE} 1", "mouse 2 716", f"button {BTN_MIDDLE} 0")
    host.do("wheel -1", f"key {KEY_LEFTSHIFT} 1", f"key {KEY_A} 1", f"key {KEY_A} 0")
    wait_equal(game.probe.keys, [("Shift_L", "down"), ("A", "down"), ("A", "up")])
    game.settle()
    assert game.probe.buttons() == stroke(3, 715, 2, 716, "middle")
    assert game.probe.notches_up() == -1
    assert game.probe.position() == (2, 716)


def test_a_real_mouse_goes_through_the_pictures_transform(rig, host):
    probe = rig.play("wayland", "--size=400x400", host=host).probe
    host.do("mouse 460 180", PRESS, RELEASE)
    wait_equal(probe.buttons, click(100, 100))


def test_a_button_goes_up_when_its_last_holder_lets_go(rig, host):
    game = rig.play("wayland", host=host)
    host.do("mouse 400 300", PRESS)
    game.probe.wait_for("button")
    assert game.touch("tap 400 300").buttons() == []
    host.do(RELEASE)
    wait_equal(game.probe.buttons, [("left", "up", 400, 300)])


def test_with_touch_the_mouse_is_a_finger(rig, host):
    game = rig.play("wayland", host=host, flags=["--touch"])
    host.do("mouse 300 200", PRESS, "mouse 305 200", RELEASE)
    wait_equal(game.probe.buttons, click(300, 200))
    game.probe.forget()
    host.do("mouse 800 500", PRESS)
    wait_equal(game.probe.buttons, click(800, 500, "right"))


def test_with_touch_ctrl_adds_a_mirrored_finger(rig, host):
    game = rig.play("wayland", host=host, flags=["--touch"], settings=PATIENT)
    host.do("mouse 740 360", f"key {KEY_LEFTCTRL} 1", PRESS)
    game.booth.wait_status("fingers", 2)
    host.do(*(f"mouse {x} 360" for x in range(750, 850, 10)), RELEASE, f"key {KEY_LEFTCTRL} 0")
    game.booth.wait_status("fingers", 0)
    game.settle()
    assert {(event.up, event.at) for event in game.probe.events("wheel")} == {(1, (640, 360))}
    assert game.probe.buttons() == []
    wait_equal(game.probe.held, set())


def test_with_no_touch_fingers_do_nothing(rig, host):
    game = rig.play("wayland", host=host, flags=["--no-touch"])
    host.do(*tap(900, 600), "mouse 400 300", PRESS, RELEASE)
    game.probe.wait_for("button", state="up")
    game.settle()
    assert game.probe.buttons() == click(400, 300)


def test_the_game_follows_a_resized_window(rig, host, system):
    probe = rig.play(system, host=host).probe
    host.do("resize 900 500")
    wait_equal(lambda: probe_box(host.screenshot()), (0, 0, 900, 500))
    probe.wait_for("size", width=900, height=500)
    host.do(*tap(800, 400))
    wait_equal(probe.buttons, click(800, 400))


def test_closing_the_window_asks_the_game_and_closing_it_again_ends_it(rig, host, system):
    game = rig.play(system, host=host)
    host.do("close")
    game.probe.wait_for("close")
    assert game.touch("tap 400 300").buttons() == click(400, 300)  # as if on its Cancel
    host.do("close")
    game.probe.wait_for("close")
    assert not game.probe.events("term")
    host.do("close")
    assert game.booth.process.wait() == 0
    assert game.probe.events("term")


def test_losing_the_host_ends_the_game(rig, host):
    game = rig.play("wayland", host=host)
    host.process.stop()
    assert game.booth.process.wait() == 1
    game.probe.wait_for("term")


def test_an_absolute_mouse_marked_as_a_finger_long_presses(rig, host):
    rig.write("config/tapbooth/tapbooth.ini", "[device.pointer]\nfinger = true\n")
    probe = rig.play("wayland", host=host).probe
    host.do("mouse 800 500", PRESS)
    wait_equal(probe.buttons, click(800, 500, "right"))


def test_a_panel_is_calibrated_by_its_matrix(rig, host):
    rig.write("config/tapbooth/tapbooth.ini", "[device.touch]\ncalibration = -1 0 1 0 1 0\n")
    probe = rig.play("wayland", host=host).probe
    host.do(*tap(320, 180))
    wait_equal(probe.buttons, click(960, 180))


@pytest.mark.parametrize(
    "setting, heard", [("ignore = true", False), ("output = DSI-1", False), ("output = WL-1", True)]
)
def test_a_panel_can_be_ignored_or_tied_to_an_output(rig, host, setting, heard):
    rig.write("config/tapbooth/tapbooth.ini", f"[device.touch]\n{setting}\n")
    game = rig.play("wayland", host=host)
    host.do(*tap(900, 600), f"key {KEY_A} 1")
    game.probe.wait_for("key", code=KEY_A)
    game.settle()
    assert game.probe.buttons() == (click(900, 600) if heard else [])


def test_a_panels_configured_size_gives_the_density(rig, host):
    rig.write("config/tapbooth/tapbooth.ini", "[device.touch]\nsize_mm = 256x144\n")
    booth = rig.play("wayland", host=host, settings={"touch.px_per_mm": None}).booth
    assert booth.status("output.density_source") == "device"
    assert booth.status("output.px_per_mm") == pytest.approx(5)


@pytest.mark.parametrize("flags", [[], ["--kiosk"]])
def test_the_quit_shortcut_works_except_in_a_kiosk(rig, host, flags):
    game = rig.play("wayland", host=host, flags=flags)
    host.do(*(f"key {code} 1" for code in (KEY_LEFTCTRL, KEY_LEFTSHIFT, KEY_F4, KEY_A)))
    if flags:
        game.probe.wait_for("key", code=KEY_A)
        game.settle()
        assert game.probe.events("term") == []
    else:
        assert game.booth.process.wait() == 0
        assert game.probe.events("key", code=KEY_F4) == []
