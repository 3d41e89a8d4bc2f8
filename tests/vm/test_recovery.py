"""Something goes wrong in mid-drag: nothing stays held, and the next tap works."""

import pytest

from harness import wait_equal, wait_until
from harness.picture import probe_box
from harness.probe import stroke

from .machine import PATIENCE_S, SCREEN_PX


def start_drag(tablet, system="wayland", settings=""):
    panel = tablet.play_with_panel(system, settings)
    panel.send(panel.down((300, 200)), panel.move((500, 300)))
    wait_equal(lambda: tuple(map(int, tablet.probe.position())), (500, 300))
    assert tablet.probe.held() == {"left"}
    return panel


def wait_for_release(tablet):
    wait_equal(tablet.probe.buttons, stroke(300, 200, 500, 300))
    tablet.probe.forget()


def expect_recovery(tablet, panel):
    """The finger is still down, and must do nothing more."""
    tablet.wait_status("focus.focused", True)
    tablet.wait_status("has_touch_device", True)
    wait_equal(lambda: probe_box(tablet.screenshot()), (0, 0, *SCREEN_PX))
    panel.send(panel.move((600, 400)), panel.up())
    tablet.expect_buttons([])
    tablet.expect_tap(panel, (900, 600))


@pytest.mark.parametrize("system", ["wayland", "x11"])
def test_a_vt_switch_away_and_back(tablet, system):
    panel = start_drag(tablet, system)
    tablet.run("chvt 2")
    tablet.callback(tablet.run, "chvt 1")
    wait_for_release(tablet)
    assert "session" in tablet.status("focus.lost")
    wait_equal(lambda: probe_box(tablet.screenshot()), None)
    tablet.run("chvt 1")
    assert tablet.status("output.density_source") == "device"
    expect_recovery(tablet, panel)
    assert tablet.status("game.starts") == 1


def test_a_start_comes_to_the_front_but_a_restart_after_a_crash_does_not(tablet):
    tablet.callback(tablet.run, "chvt 1")
    tablet.run("chvt 2")
    tablet.play()
    tablet.run("chvt 2")
    crashed = tablet.service("MainPID")
    tablet.run(f"kill -KILL {crashed}")
    wait_until(lambda: tablet.service("MainPID") not in (crashed, "0"), "the restart", PATIENCE_S)
    assert tablet.run("fgconsole") == "2"


def test_unplugging_the_panel(tablet):
    panel = start_drag(tablet)
    panel.unplug()
    wait_for_release(tablet)
    tablet.wait_status("devices", [])
    expect_recovery(tablet, tablet.plug(panel))


def test_a_palm(tablet):
    panel = start_drag(tablet)
    panel.send(panel.palm())
    wait_for_release(tablet)
    expect_recovery(tablet, panel)

    panel.send(panel.down((300, 500)), panel.palm(), panel.up())
    tablet.expect_buttons([])


@pytest.mark.parametrize("victim", ["game", "Xwayland", "compositor"])
def test_killing(tablet, victim):
    panel = start_drag(tablet, "x11")
    pids = {
        "game": tablet.probe.pid,
        "Xwayland": tablet.run("pgrep --newest --uid tapbooth --exact Xwayland"),
        "compositor": tablet.service("MainPID"),
    }
    tablet.probe.forget()
    tablet.run(f"kill -KILL {pids[victim]}")
    wait_until(lambda: tablet.probe.pid != pids["game"], "a new game", 60)
    tablet.wait_for_probe()
    assert (tablet.service("MainPID") == pids["compositor"]) == (victim != "compositor")
    assert not any(poll.left for poll in tablet.probe.since_start("poll"))
    assert not tablet.probe.since_start("button")
    expect_recovery(tablet, panel)
