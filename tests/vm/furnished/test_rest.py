"""The power button and the lid, each in mid-drag; and sound."""

import time

import numpy
import pytest

from harness import BUILD, wait_equal, wait_until

from ..devices import Lid, SideButtons
from ..machine import PATIENCE_S
from ..test_recovery import expect_recovery, start_drag, wait_for_release

PAUSE = "[game]\npause = blank"
SECOND_BYTES = 44100 * 4  # of the speaker's file


def wait_for_dark(tablet):
    wait_for_release(tablet)
    wait_equal(lambda: tablet.run("cat /sys/class/drm/card0-Virtual-1/dpms"), "Off")
    wait_equal(lambda: tablet.run(f"ps -o state= {tablet.probe.pid}"), "T")


def expect_same_game(tablet, panel):
    expect_recovery(tablet, panel)
    assert (tablet.status("game.starts"), tablet.service("NRestarts")) == (1, "0")


def loudness(machine):
    """Of the next half second that the sound card plays."""
    path = machine.shared / "speaker.wav"
    start = path.stat().st_size // 4 * 4
    wait_until(lambda: path.stat().st_size > start + SECOND_BYTES // 2, "sound", PATIENCE_S)
    samples = numpy.fromfile(path, "<i2", SECOND_BYTES // 4, offset=start).astype(float)
    # Not the mean, since an emulated machine leaves gaps.
    return numpy.percentile(abs(samples), 98)


@pytest.mark.parametrize("system", ["wayland", "x11"])
def test_the_power_button(tablet, system):
    buttons = tablet.attach(SideButtons(tablet.machine))
    panel = start_drag(tablet, system, PAUSE)
    tablet.wait_for_companion()
    buttons.press("KEY_POWER")
    wait_for_dark(tablet)
    tablet.do("sleep 400")  # sooner, it would count as the same press
    buttons.press("KEY_POWER")
    expect_same_game(tablet, panel)


def test_the_lid(tablet):
    lid = tablet.attach(Lid(tablet.machine))
    panel = start_drag(tablet, settings=PAUSE)
    tablet.wait_for_companion()
    lid.set_closed(True)
    wait_for_dark(tablet)
    lid.set_closed(False)
    expect_same_game(tablet, panel)


def test_another_terminal_gets_the_power_button_back(tablet):
    tablet.play()
    tablet.wait_for_companion()
    tablet.callback(tablet.run, "chvt 1")
    tablet.run("chvt 2")
    wait_equal(tablet.companion_has_buttons, False)
    tablet.run("chvt 1")
    tablet.wait_for_companion()


def test_the_game_is_heard_and_quieter_after_volume_down(tablet):
    buttons = tablet.attach(SideButtons(tablet.machine))
    tablet.play("sdl", options="--do=tone")
    tablet.wait_for_companion()
    wait_until(lambda: loudness(tablet.machine) > 100, "the tone", PATIENCE_S)
    # QEMU's card starts each stream at full volume, until the next change.
    first = loudness(tablet.machine)
    buttons.press("KEY_VOLUMEUP")
    wait_until(lambda: loudness(tablet.machine) != first, "a change")
    before = loudness(tablet.machine)
    buttons.press(*["KEY_VOLUMEDOWN"] * 5)
    wait_until(lambda: 0 < loudness(tablet.machine) < 0.7 * before, "a quieter tone")
    print(f"loudness: {before}, then {loudness(tablet.machine)}")
    tablet.do("key menu")
    tablet.screenshot().save(BUILD / "furnished-volume.png")
    buttons.press(*["KEY_VOLUMEUP"] * 5)
    wait_equal(lambda: loudness(tablet.machine), pytest.approx(before, rel=0.1))


def test_a_dark_screen_costs_under_one_percent_of_a_core(tablet):
    def used_us():
        """By all of the kiosk's user: tapbooth, the game, the companion and the sound server."""
        stat = "/sys/fs/cgroup/user.slice/user-$(id -u tapbooth).slice/cpu.stat"
        return int(tablet.run(f"grep usage_usec {stat}").split()[1])

    def share(seconds):
        before_us = used_us()
        time.sleep(seconds)
        return (used_us() - before_us) / 1e6 / seconds

    tablet.play("sdl", PAUSE, "--do=tone")
    tablet.wait_for_companion()
    lit = share(5)
    tablet.do("screen off")
    tablet.wait_status("game.paused", True)
    share(10)
    dark = share(20)
    print(f"of one core: {lit:.2%} lit, {dark:.2%} dark")
    assert dark < 0.01 < lit
    tablet.do("screen on")
    wait_until(lambda: loudness(tablet.machine) > 100, "the tone again")
