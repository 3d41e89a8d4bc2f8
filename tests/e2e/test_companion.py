"""tapbooth-companion, with the test host's keys, a real sound server and stand-in services."""

import re

import dbus
import pytest

from harness import BUILD, wait_equal, wait_until
from harness.menu import choose, targets
from harness.probe import click, stroke
from harness.rig import PATIENT
from harness.services import Logind, SystemBus

KEY_MUTE, KEY_VOLUMEDOWN, KEY_VOLUMEUP, KEY_POWER = 113, 114, 115, 116
KEY_BRIGHTNESSDOWN, KEY_BRIGHTNESSUP = 224, 225
BUTTONS_LOCK = "handle-power-key:handle-lid-switch"
PAST_THE_ECHO = "sleep 400"  # sooner, a second press of Power is another device's word of the first
REFUSE_TWICE = """
self.claims = getattr(self, "claims", 0) + 1
if self.claims <= 2:
    raise dbus.exceptions.DBusException("Not Authorized")
"""


class Tablet:
    def __init__(self, rig):
        self.rig = rig
        self.bus = SystemBus(rig)
        self.logind = Logind(self.bus, rig.folder / "backlight")
        self.host = rig.wayland_host()
        self.game = rig.play("wayland", host=self.host, settings=PATIENT)
        self.booth, self.probe = self.game.booth, self.game.probe

    def start_companion(self):
        self.companion = self.rig.spawn(
            BUILD / "src/companion/tapbooth-companion", "--socket", self.booth.socket_path,
            "--backlights", self.rig.folder / "backlight", env=self.bus.env)
        wait_equal(self.logind.locks, {BUTTONS_LOCK, "sleep"})

    def press(self, *keys):
        self.host.do(*(f"key {key} {state}" for key in keys for state in (1, 0)))

    def begin_drag(self):
        self.booth.do("touch down 1 300 200", "touch move 1 500 400")
        self.probe.wait_for("poll", x=500, y=400, left=1)

    def wait_for_tile(self, name, words):
        wait_equal(lambda: targets(self.booth).get(f"menu-{name}", {}).get("detail"), words)


@pytest.fixture
def tablet(rig):
    return Tablet(rig)


def test_the_power_button_darkens_and_wakes_and_held_shuts_down(tablet):
    booth, probe = tablet.booth, tablet.probe
    tablet.start_companion()
    tablet.begin_drag()
    tablet.press(KEY_POWER)
    wait_equal(probe.buttons, stroke(300, 200, 500, 400))
    booth.do("touch up 1")
    assert not booth.ask("tap 100 100")["ok"]
    assert booth.status("focus.lost") == ["blank"]

    booth.do(PAST_THE_ECHO)
    tablet.press(KEY_POWER)
    booth.wait_status("focus.lost", [])
    assert probe.keys() == []
    assert tablet.game.touch("tap 900 600").buttons() == click(900, 600)
    assert "PowerOff" not in tablet.logind.calls()

    tablet.host.do(f"key {KEY_POWER} 1")
    wait_until(lambda: "PowerOff" in tablet.logind.calls(), "the shutdown")
    assert booth.status("message") == "Shutting down"

    booth.do("quit")
    assert tablet.companion.wait() == 0
    assert tablet.logind.locks() == set()


def test_one_press_of_power_that_is_reported_twice_is_one_switch(tablet):
    tablet.start_companion()
    for lost in ["blank"], []:
        tablet.press(KEY_POWER)
        tablet.booth.do("sleep 30")  # so that the screen has switched before the second report
        tablet.press(KEY_POWER)
        tablet.booth.wait_status("focus.lost", lost)
        tablet.booth.do(PAST_THE_ECHO)
        assert tablet.booth.status("focus.lost") == lost


@pytest.mark.parametrize("docked, lost", [(False, ["blank"]), (True, [])])
def test_a_resume_with_the_lid_shut_lights_only_a_screen_on_a_cable(tablet, docked, lost):
    tablet.start_companion()
    tablet.logind.prepare_for_sleep(True)
    wait_equal(tablet.logind.locks, {BUTTONS_LOCK})
    tablet.logind.add_properties(LidClosed=True, Docked=docked)
    tablet.logind.prepare_for_sleep(False)
    wait_equal(tablet.logind.locks, {BUTTONS_LOCK, "sleep"})  # taken after it has told tapbooth
    assert tablet.booth.status("focus.lost") == lost


def test_sleep_waits_until_the_game_has_let_go(tablet):
    tablet.start_companion()
    tablet.begin_drag()
    tablet.logind.prepare_for_sleep(True)
    wait_equal(tablet.logind.locks, {BUTTONS_LOCK})
    assert tablet.booth.status("buttons") == []
    tablet.booth.do("touch up 1")

    tablet.logind.prepare_for_sleep(False)
    wait_equal(tablet.logind.locks, {BUTTONS_LOCK, "sleep"})
    tablet.booth.wait_status("focus.lost", [])
    tablet.game.settle()
    assert tablet.game.touch("tap 900 600").buttons() == click(900, 600)


def test_volume_follows_the_keys_the_menu_and_a_late_server(rig, tablet):
    def volume():
        return int(re.search(r"(\d+)%", pactl("get-sink-volume", "@DEFAULT_SINK@"))[1])

    def pactl(*arguments):
        return rig.run("pactl", *arguments, status=0).stdout

    tablet.start_companion()
    rig.spawn("pulseaudio", "-n", "--exit-idle-time=-1", "--load=module-null-sink",
              "--load=module-native-protocol-unix")
    choose(tablet.booth)
    tablet.wait_for_tile("volume", "100%")
    tablet.press(KEY_VOLUMEUP, KEY_VOLUMEDOWN, KEY_VOLUMEDOWN, KEY_VOLUMEDOWN)
    wait_equal(volume, 85)
    assert tablet.booth.status("message") == "Volume"

    pactl("set-sink-volume", "@DEFAULT_SINK@", "40%")
    tablet.wait_for_tile("volume", "40%")
    tablet.press(KEY_MUTE)
    tablet.wait_for_tile("volume", "Off")
    tablet.booth.press("menu-volume", "volume-more")
    wait_equal(volume, 45)
    wait_equal(lambda: pactl("get-sink-mute", "@DEFAULT_SINK@"), "Mute: no\n")
    assert tablet.probe.keys() == []


def test_brightness_repeats_and_never_goes_out(rig, tablet):
    for name, kind in ("a", "raw"), ("b", "firmware"), ("c", "platform"):
        for attribute, value in ("type", kind), ("brightness", 200), ("max_brightness", 1000):
            rig.write(f"backlight/{name}/{attribute}", f"{value}\n")
    level = (rig.folder / "backlight/b/brightness").read_text
    tablet.start_companion()
    choose(tablet.booth)
    tablet.wait_for_tile("brightness", "20%")
    tablet.press(KEY_BRIGHTNESSUP)
    wait_equal(level, "250")
    tablet.host.do(f"key {KEY_BRIGHTNESSDOWN} 1")
    tablet.wait_for_tile("brightness", "1%")
    tablet.host.do(f"key {KEY_BRIGHTNESSDOWN} 0")
    wait_equal(level, "10")


def test_the_battery_shows_and_its_warning_waits_for_a_lit_screen(tablet):
    booth = tablet.booth
    battery = tablet.bus.battery(64)
    tablet.start_companion()
    choose(booth)
    tablet.wait_for_tile("battery", "64%")
    assert booth.status("message") is None

    booth.do("screen off")
    wait_equal(lambda: booth.status("focus.lost"), ["blank"])
    tablet.logind.prepare_for_sleep(True)  # its answer shows that the companion has seen the dark
    wait_equal(tablet.logind.locks, {BUTTONS_LOCK})
    battery.set(Percentage=9.0, WarningLevel=dbus.UInt32(3))
    tablet.wait_for_tile("battery", "9%")
    assert booth.status("message") is None
    booth.do("screen on")
    booth.wait_status("message", "Battery low")
    battery.set(Percentage=3.0, WarningLevel=dbus.UInt32(4))
    booth.wait_status("message", "Battery almost empty")
    battery.set(State=dbus.UInt32(1), WarningLevel=dbus.UInt32(1))
    tablet.wait_for_tile("battery", "3%, charging")

    tablet.companion.stop()
    tablet.wait_for_tile("battery", None)


def test_the_accelerometer_turns_the_picture_and_is_claimed_only_for_that(tablet):
    booth = tablet.booth
    tablet.start_companion()
    sensor = tablet.bus.sensor("bottom-up")
    booth.do("set output.transform sensor", "set output.turns any")
    booth.wait_status("output.transform", "180")
    for orientation, transform in ("left-up", "90"), ("right-up", "270"), ("normal", "normal"):
        sensor.set(AccelerometerOrientation=orientation)
        booth.wait_status("output.transform", transform)
    booth.do("set output.transform auto")
    wait_equal(sensor.calls, ["ClaimAccelerometer", "ReleaseAccelerometer"])


def test_a_refused_claim_on_the_accelerometer_is_tried_again(tablet):
    sensor = tablet.bus.sensor("normal")
    sensor.add_method("ClaimAccelerometer", code=REFUSE_TWICE)
    tablet.start_companion()
    tablet.booth.do("set output.transform sensor")
    wait_equal(sensor.calls, ["ClaimAccelerometer"] * 3)
    tablet.booth.do("set output.transform auto")
    wait_equal(sensor.calls, ["ClaimAccelerometer"] * 3 + ["ReleaseAccelerometer"])


def test_without_a_companion_the_game_gets_the_keys(tablet):
    tablet.booth.connect().do("subscribe")
    tablet.press(KEY_VOLUMEUP)
    tablet.probe.wait_for("key", code=KEY_VOLUMEUP, state="up")
