"""These run late: once unplugged, the emulated screen has lost its size and preferred mode."""

from harness import wait_equal, wait_until
from harness.picture import probe_box

from .devices import Panel
from .test_recovery import expect_recovery, start_drag, wait_for_release

CONNECTOR = "/sys/class/drm/card0-Virtual-1"
MODE = "[output]\nmode = 1280x800\n"


def set_connector(tablet, state):
    tablet.run(f"echo {state} >{CONNECTOR}/status; echo change >/sys/class/drm/card0/uevent")


def test_unplugging_the_screen(tablet):
    panel = start_drag(tablet, settings=MODE)
    set_connector(tablet, "off")
    tablet.callback(set_connector, tablet, "detect")
    wait_for_release(tablet)
    tablet.wait_status("output.name", None)
    set_connector(tablet, "detect")
    expect_recovery(tablet, panel)
    assert tablet.status("game.starts") == 1


def test_starting_with_no_screen(tablet):
    set_connector(tablet, "off")
    tablet.callback(set_connector, tablet, "detect")
    panel = tablet.attach(Panel(tablet.machine))
    tablet.start(settings=MODE + "transform = 180")
    wait_until(lambda: tablet.ask("status")["ok"], "the control socket", 60)
    assert tablet.status("output.name") is None
    set_connector(tablet, "detect")
    tablet.wait_for_probe()
    tablet.expect_tap(panel, (1079, 699), (200, 100))
    assert tablet.service("NRestarts") == "0"


def test_a_screen_left_on_in_a_mode_it_does_not_list_gets_its_preferred_one(tablet):
    """The console keeps the mode of the boot, as firmware does for a screen with no EDID."""
    tablet.run("systemctl stop tapbooth")
    set_connector(tablet, "off")
    set_connector(tablet, "detect")
    width, height = map(int, tablet.run(f"head -n 1 {CONNECTOR}/modes").split("x"))
    tablet.play()
    wait_equal(lambda: probe_box(tablet.screenshot()), (0, 0, width, height))
