"""These run last: they end the shared folder, remove the package, and switch the machine off."""

import re

from harness import BUILD, wait_equal, wait_until

from ..devices import SideButtons
from ..machine import PATIENCE_S
from ..tablet import Tablet
from ..test_recovery import start_drag, wait_for_release
from .test_rest import PAUSE, expect_same_game


def test_suspend_and_resume(tablet):
    machine = tablet.machine
    machine.stop_sharing()
    panel = start_drag(tablet, settings=PAUSE)
    tablet.wait_for_companion()
    tablet.run("systemd-run systemctl suspend")
    wait_equal(lambda: machine.ask_qemu("query-status")["status"], "suspended", PATIENCE_S)
    machine.ask_qemu("system_wakeup")
    wait_for_release(tablet)
    expect_same_game(tablet, panel)


def test_removing_the_package_brings_the_desktop_back(tablet, package):
    def greeter_shows():
        session = tablet.run("loginctl show-seat --value -p ActiveSession seat0")
        facts = tablet.run(f"loginctl show-session {session}")
        colours = tablet.screenshot().getcolors(1 << 24)
        return "Class=greeter" in facts and len(colours) > 100

    tablet.play()
    tablet.run("dpkg --remove tapbooth")
    assert tablet.probe.events("term")
    wait_until(greeter_shows, "the login screen", PATIENCE_S)
    tablet.screenshot().save(BUILD / "furnished-desktop.png")
    tablet.run(f"dpkg --install /mnt/{package.name}")
    tablet.play()  # and the kiosk takes the screen from a running desktop


def test_a_long_press_shuts_down_cleanly(machine):
    tablet = Tablet(machine)  # not entered, since nothing can be undone on a machine that is off
    buttons = tablet.attach(SideButtons(machine))
    # Through the kernel's log, which reaches the console for as long as the machine runs.
    tablet.override_service(
        "ExecStopPost=-+sh -c 'echo \"<0>game:\" $$(tail /mnt/probe.events 2>&1) >/dev/kmsg'\n"
        "[Unit]\nAfter=agent.service")  # whose end switches the machine off at once
    tablet.play()
    tablet.wait_for_companion()
    earlier = machine.console.read_bytes()  # holds the end of the game before this one
    buttons.send([("KEY_POWER", 1)])
    wait_equal(machine.qemu.poll, 0, PATIENCE_S)
    console = machine.console.read_bytes()[len(earlier):].decode(errors="replace")
    assert re.search(r"\bterm\b", console) and "reboot: Power down" in console
