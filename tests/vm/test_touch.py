"""Fingers on a uinput panel, through the kernel and libinput to a client."""

import pytest

from harness import wait_equal, wait_until
from harness.calibration import FAULTS, reported_px, touch_the_marks
from harness.picture import BLUE, GREEN, RED, YELLOW
from harness.probe import click, stroke

from .devices import AbsoluteMouse, Mouse, Panel
from .machine import PATIENCE_S, SCREEN_PX

TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT = (0, 0), (1279, 0), (0, 799), (1279, 799)
RIGHT_DRAG_PANS = "[profile]\ninclude = rts\n"
# Where the picture's top left and top right corners are on the glass.
TRANSFORMS = {
    "90": (BOTTOM_LEFT, TOP_LEFT),
    "180": (BOTTOM_RIGHT, BOTTOM_LEFT),
    "270": (TOP_RIGHT, BOTTOM_RIGHT),
    "flipped": (TOP_RIGHT, TOP_LEFT),
    "flipped-90": (TOP_LEFT, BOTTOM_LEFT),
    "flipped-180": (BOTTOM_LEFT, BOTTOM_RIGHT),
    "flipped-270": (BOTTOM_RIGHT, TOP_RIGHT),
    "normal": (TOP_LEFT, TOP_RIGHT),
}


def wait_for_transform(tablet, name):
    wait_equal(lambda: tuple(map(tablet.corners().get, (RED, GREEN))), TRANSFORMS[name])


def expect_every_gesture(tablet, panel):
    glass, probe = tablet.on_glass, tablet.probe

    tablet.expect_tap(panel, *glass((200, 100)), (200, 100))

    start, middle, end = glass((300, 200), (400, 250), (500, 350))
    panel.send(panel.down(start), panel.move(middle))
    probe.wait_for("poll", left=1)
    tablet.end_drag(panel, end, (500, 350))
    tablet.expect_buttons(stroke(300, 200, 500, 350))

    panel.send(panel.down(*glass((600, 150))))
    probe.wait_for("button", state="up")
    panel.send(panel.up())
    tablet.expect_buttons(click(600, 150, "right"))

    start, end = glass((200, 400), (400, 400)), glass((300, 550), (500, 550))
    panel.send(panel.down(*start), panel.move(*end))
    probe.wait_for("poll", right=1)
    panel.send(panel.up())
    assert not probe.events("wheel")
    tablet.expect_buttons(stroke(300, 400, 400, 550, "right"))

    narrow, wide = glass((300, 400), (500, 400)), glass((280, 400), (520, 400))
    for first, last, notches in (narrow, wide, 6), (wide, narrow, -6):  # 1.03 ** 6 is 1.19
        panel.send(panel.down(*first), panel.move(*last))
        wait_equal(probe.notches_up, notches)
        panel.send(panel.up())
        tablet.expect_buttons([])


@pytest.mark.parametrize("system, transform", [("x11", "normal"), ("wayland", "90")])
def test_every_gesture_reaches_the_game(tablet, system, transform):
    panel = tablet.play_with_panel(system, f"{RIGHT_DRAG_PANS}[output]\ntransform = {transform}")
    wait_for_transform(tablet, transform)
    assert tablet.status("output.density_source") == "device"
    assert tablet.status("output.px_per_mm") == pytest.approx(5, rel=0.01)
    expect_every_gesture(tablet, panel)


def test_every_gesture_works_on_a_late_panel_with_no_resolution(tablet):
    tablet.play("wayland", f"{RIGHT_DRAG_PANS}[output]\ntransform = 270")
    assert tablet.status("devices") == []
    panel = tablet.plug(Panel(tablet.machine, units_per_mm=0))
    wait_for_transform(tablet, "270")
    assert tablet.status("output.density_source") == "output"
    expect_every_gesture(tablet, panel)


def test_touch_follows_all_eight_transforms(tablet):
    panel = tablet.play_with_panel()
    for index, name in enumerate(TRANSFORMS):
        tablet.do(f"set output.transform {name}")
        wait_for_transform(tablet, name)
        point = (60 + 80 * index, 50)
        tablet.expect_tap(panel, *tablet.on_glass(point), point)


def test_an_implausible_size_is_skipped_with_one_warning(tablet):
    tablet.play()
    panel = tablet.plug(Panel(tablet.machine, "Tiny panel", units_per_mm=150))  # 34x21 mm
    assert tablet.status("output.density_source") == "output"
    panel.send(panel.down((500, 300)), panel.move((560, 300)))
    tablet.end_drag(panel, (560, 300))
    tablet.expect_buttons(stroke(500, 300, 560, 300))
    assert tablet.run("journalctl -t tapbooth -o cat").count("Tiny panel") == 1


def test_a_calibration_matrix_applies_to_its_device_each_time_it_appears(tablet):
    panel = tablet.play_with_panel(settings="[device Crossed]\ncalibration = -1 0 1 0 -1 1")
    crossed = Panel(tablet.machine, "Crossed panel")
    for _ in range(2):
        tablet.plug(crossed)
        tablet.expect_tap(crossed, (200, 100), (1079, 699))
        crossed.unplug()
        tablet.expect_tap(panel, (200, 100))
        wait_equal(lambda: len(tablet.status("devices")), 1)


def test_calibrate_mends_all_eight_orientations_and_an_offset(tablet):
    """Each starts under the matrix of the one before, and so with its touches wrong twice over."""
    panel = tablet.play_with_panel()
    for fault in FAULTS:
        tablet.run("rm -f /run/lines; (tapboothctl calibrate >/run/new; mv /run/new /run/lines)"
                   " >/dev/null 2>&1 &")
        touch_the_marks(
            tablet, lambda mark: panel.tap(reported_px(fault, mark, SCREEN_PX)), PATIENCE_S)
        lines = wait_until(lambda: tablet.run("cat /run/lines 2>/dev/null", check=False), "its end")
        assert "[device test panel]" in lines.lower()
        panel.tap(reported_px(fault, (1000, 200), SCREEN_PX))
        release = tablet.probe.wait_for("button", state="up")
        assert release.at == pytest.approx((1000, 200), abs=2), fault
        tablet.settle()
        tablet.probe.forget()


def test_an_absolute_mouse_marked_as_a_finger_makes_gestures(tablet):
    tablet.play(settings="[device Resistive]\nfinger = true")
    panel = tablet.plug(AbsoluteMouse(tablet.machine, "Resistive panel"))
    panel.send(panel.down((500, 300)))
    tablet.probe.wait_for("button", state="up")
    panel.send(panel.up())
    tablet.expect_buttons(click(500, 300, "right"))

    panel.send(panel.down((200, 200)), panel.move((400, 300)))
    tablet.end_drag(panel, (400, 300))
    tablet.expect_buttons(stroke(200, 200, 400, 300))

    unmarked = tablet.plug(AbsoluteMouse(tablet.machine, "Pen"))
    unmarked.send(unmarked.down((700, 500)))
    wait_equal(tablet.probe.buttons, [("left", "down", 700, 500)])


def test_a_mouse_shows_no_cursor_until_it_moves(tablet):
    def cursor_shows():
        colours = {colour for _, colour in tablet.screenshot().getcolors(1 << 24)}
        return colours != {RED, GREEN, BLUE, YELLOW}

    mouse = tablet.attach(Mouse(tablet.machine))
    panel = tablet.play_with_panel()
    tablet.wait_for_device(mouse)
    wait_equal(cursor_shows, False)
    tablet.expect_tap(panel, (300, 200))
    assert not cursor_shows()

    mouse.send([("REL_X", 5)])
    wait_until(cursor_shows, "the cursor")
    tablet.expect_tap(panel, (900, 200))
    wait_equal(cursor_shows, False)


def test_list_devices_gives_sizes_while_the_service_runs(tablet):
    tablet.play_with_panel()
    listing = tablet.run("tapbooth --list-devices")
    print(listing)
    for fact in "Test panel", "256x160 mm", "Virtual-1", "1280x800":
        assert fact in listing
