"""The gamepad, a cover's touchpad, and the accelerometer."""

import pytest

from harness import BUILD, wait_equal

from ..devices import Touchpad
from ..machine import PATIENCE_S
from ..test_touch import wait_for_transform

GAMEPAD = "[profile]\ninclude = gamepad"
RADIUS_PX = 70  # 14 mm
SENSOR = "net.hadess.SensorProxy"
# The real service's policy names its own interfaces alone.
MOCK_POLICY = f"""<busconfig><policy user="root">
<allow send_destination="{SENSOR}" send_interface="org.freedesktop.DBus.Mock"/>
</policy></busconfig>"""


def latest(probe, kind, name):
    return next((event.value for event in reversed(probe.events(kind, name=name))), None)


def expect_axis(probe, name, value):
    wait_equal(lambda: latest(probe, "axis", name), pytest.approx(value, abs=0.02))


def test_sdl_reads_half_deflection_as_half(tablet):
    panel = tablet.play_with_panel("sdl", GAMEPAD)
    probe = tablet.probe
    probe.do("gamepad")
    probe.wait_for("gamepad", state="added")
    half_px = round((0.2 + 0.8 / 2) * RADIUS_PX)
    panel.send(panel.down((300, 600)), panel.move((300 + half_px, 600)))
    expect_axis(probe, "leftx", 0.5)
    tablet.screenshot().save(BUILD / "furnished-gamepad.png")
    panel.send(panel.move((300, 400)))
    expect_axis(probe, "lefty", -1)
    expect_axis(probe, "leftx", 0)
    tablet.do("focus off")
    expect_axis(probe, "lefty", 0)
    panel.send(panel.up())
    tablet.do("focus on")

    names = {"a": "a", "b": "b", "x": "x", "y": "y", "back": "back", "start": "start",
             "left-shoulder": "leftshoulder", "right-shoulder": "rightshoulder",
             **{f"dpad-{way}": f"dp{way}" for way in ("up", "down", "left", "right")}}
    for control, name in names.items():
        panel.tap(tuple(map(int, tablet.control_centre(control))))
        probe.wait_for("pad", name=name, value=0)
    assert [event.name for event in probe.events("pad", value=1)] == list(names.values())
    for side in "left", "right":
        panel.send(panel.down(tuple(map(int, tablet.control_centre(f"{side}-trigger")))))
        expect_axis(probe, f"{side}trigger", 1)
        panel.send(panel.up())
        expect_axis(probe, f"{side}trigger", 0)


def test_the_gamepad_exists_only_when_asked_and_the_game_has_no_uinput(tablet):
    def is_plugged():
        return "tapbooth gamepad" in tablet.run("cat /proc/bus/input/devices")

    tablet.play("x11")
    for profile in "rts", "gamepad", "rts", "gamepad":
        tablet.do(f"profile {profile}")
        assert is_plugged() == (profile == "gamepad")
    holders = tablet.run("find /proc/[0-9]*/fd -lname /dev/uinput 2>/dev/null | cut -d/ -f3")
    ours = tablet.run("pgrep --uid tapbooth").split()
    assert set(holders.split()) & set(ours) == {tablet.service("MainPID")}
    tablet.run("sudo -u tapbooth test ! -w /dev/uinput")


def test_a_touchpad_taps_and_scrolls_as_it_is_set_to(tablet):
    def scrolled_up():
        tablet.probe.forget()
        steps = [pad.move((500, y), (700, y)) for y in range(210, 600, 15)]
        pad.send(pad.down((500, 200), (700, 200)),
                 *(part for step in steps for part in (0.012, step)), pad.up())
        return tablet.probe.wait_for("wheel").up > 0

    tablet.play("x11")  # X11 makes notches of smooth scrolling, and the probes log only those
    pad = tablet.plug(Touchpad(tablet.machine))
    pad.tap((600, 300))
    tablet.probe.wait_for("button", name="left", state="up")
    assert not scrolled_up()

    tablet.do("set touchpad.tap false")
    tablet.do("set touchpad.natural_scroll true")
    tablet.settle()
    held_before = len(tablet.probe.since_start("button"))
    pad.tap((600, 300))
    assert scrolled_up()
    assert len(tablet.probe.since_start("button")) == held_before


def test_the_picture_and_touch_follow_the_sensor(tablet):
    def turn(orientation):
        """The call fails until the mock runs."""
        call = (f"busctl call {SENSOR} /net/hadess/SensorProxy org.freedesktop.DBus.Mock "
                f"SetInternalProperty ssv {SENSOR} AccelerometerOrientation s {orientation}")
        wait_equal(lambda: tablet.run(call, check=False), "", PATIENCE_S)

    tablet.write("/etc/dbus-1/system.d/mock.conf", MOCK_POLICY)
    tablet.run("systemctl reload dbus")
    tablet.run("systemd-run --collect --unit sensor python3 -m dbusmock --system "
               """--template iio-sensors-proxy --parameters '{"has_accelerometer": true}'""")
    tablet.callback(tablet.run, "systemctl stop sensor")
    panel = tablet.play_with_panel(settings="[output]\ntransform = sensor")
    turn("bottom-up")
    wait_for_transform(tablet, "180")
    tablet.expect_tap(panel, (1079, 699), (200, 100))
    tablet.do("set output.turns any")
    turn("left-up")
    wait_for_transform(tablet, "90")
    tablet.expect_tap(panel, *tablet.on_glass((200, 100)), (200, 100))
