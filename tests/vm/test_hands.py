"""A pen, a HID touchscreen, and one with faults, through the kernel and libinput."""

from pytest import mark

from harness import wait_equal
from harness.probe import click, stroke

from .devices import HidPanel, Pen


def test_a_pen_hovers_clicks_and_leaves_the_screen_to_fingers(tablet):
    panel = tablet.play_with_panel()
    pen = tablet.plug(Pen(tablet.machine))
    assert {"name": "Test pen", "kind": "pen", "section": None} in tablet.status("devices")
    assert 'pen "Test pen"' in tablet.run("tapbooth --list-devices")
    # Until it has seen a pen leave, libinput takes one that is silent for 50 ms to be gone.
    pen.tap((400, 300))
    tablet.expect_buttons(click(400, 300))

    pen.send(pen.near((700, 500)))
    wait_equal(tablet.probe.position, (700, 500))
    panel.tap((900, 600))
    pen.send([("BTN_STYLUS2", 1)], [("BTN_STYLUS2", 0)])
    tablet.expect_buttons(click(700, 500, "middle"))
    pen.send(pen.away())

    pen.tap((200, 200), "BTN_TOOL_RUBBER")
    tablet.expect_buttons(click(200, 200, "right"))
    tablet.expect_tap(panel, (500, 500))


def test_a_pen_is_turned_and_calibrated_with_its_panel(tablet):
    mirrored = "[device Test panel]\ncalibration = -1 0 1 0 1 0"
    tablet.play_with_panel(settings=f"[output]\ntransform = 90\n{mirrored}")
    pen = tablet.plug(Pen(tablet.machine))
    [(x, y)] = tablet.on_glass((200, 100))
    pen.tap((1279 - x, y))
    tablet.expect_buttons(click(200, 100))


def tap(panel, *points):
    panel.play(panel.frame(*points), panel.frame(*points, touches=False))


def rest_palm(panel):
    panel.play(panel.frame((700, 500)), panel.frame((700, 500), is_palm=True),
               panel.frame((700, 500), touches=False, is_palm=True))


def test_a_hid_touchscreens_palms_and_contact_counts_come_through_hid_multitouch(tablet):
    tablet.play()
    panel = tablet.plug(HidPanel(tablet.machine))
    assert "hid-multitouch" in tablet.run("readlink /sys/bus/hid/devices/*/driver")
    assert round(tablet.status("output.px_per_mm"), 1) == 5

    tap(panel, (400, 300))
    tablet.expect_buttons(click(400, 300))
    assert tablet.do("stats")["fingers"] == 1

    for page in "keyboard", "none":
        tap(panel, (500, 200), (600, 180), (700, 200))
        wait_equal(lambda: tablet.status("page"), page)
    assert tablet.do("stats")["fingers"] == 7

    rest_palm(panel)
    wait_equal(lambda: tablet.do("stats")["cancels"], 1)
    tablet.expect_buttons([])


@mark.xfail(strict=True, raises=AssertionError,
            reason="libinput 1.28 takes the next finger in a palm's slot for a palm too")
def test_the_first_tap_after_a_palm_clicks(tablet):
    tablet.play()
    panel = tablet.plug(HidPanel(tablet.machine))
    rest_palm(panel)
    tap(panel, (400, 300))
    tap(panel, (900, 300))
    wait_equal(lambda: tablet.probe.buttons()[-2:], click(900, 300))
    assert tablet.probe.buttons() == click(400, 300) + click(900, 300)


def test_a_drag_survives_a_dropout_and_a_phantom(tablet):
    # The widest window, since an emulated machine stretches pauses.
    panel = tablet.play_with_panel(settings="[touch]\nmend_ms = 2000")
    panel.send(panel.down((300, 400)), panel.move((600, 400)), 0.1)
    tablet.probe.wait_for("poll", left=1)
    panel.send(panel.up(), 0.02, panel.down((615, 400)))
    wait_equal(lambda: tablet.do("stats")["mended_dropouts"], 1)
    panel.send(panel.second((1200, 60)), 0.008, panel.second(None))
    wait_equal(lambda: tablet.do("stats")["mended_phantoms"], 1)
    tablet.end_drag(panel, (700, 400))
    tablet.expect_buttons(stroke(300, 400, 700, 400))
