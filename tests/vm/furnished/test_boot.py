"""Booting past a splash and a display manager. These run first."""

import re

from harness import BUILD, PROJECT, wait_until

from ..machine import PATIENCE_S
from ..test_boot import shows_a_landscape

CAP_WAKE_ALARM = 1 << 35


def test_it_boots_into_the_game_past_plymouth_and_lightdm(tablet):
    tablet.wait_for_window()
    wait_until(lambda: shows_a_landscape(tablet.screenshot()), "the title screen", PATIENCE_S)
    tablet.screenshot().save(BUILD / "furnished-boot.png")
    assert tablet.run("timeout 120 systemctl is-system-running --wait") == "running"
    assert "Started plymouth-start" in tablet.run("journalctl -b -u plymouth-start")
    assert tablet.run("systemctl is-enabled lightdm") == "enabled"
    assert tablet.run("pgrep -l 'plymouthd|lightdm|Xorg'", check=False) == ""
    assert (tablet.status("game.starts"), tablet.service("NRestarts")) == (1, "0")


def test_the_companion_has_no_privilege(tablet):
    tablet.wait_for_companion()
    # Or the sound server would start anew for each test, which is slow here.
    tablet.run("loginctl enable-linger tapbooth")
    facts = tablet.run("cat /proc/$(pgrep -f ^/usr/bin/tapbooth-companion)/status").splitlines()
    user = tablet.run("id -u tapbooth")
    assert {"Uid:" + f"\t{user}" * 4, "CapPrm:\t" + "0" * 16, "NoNewPrivs:\t1"} <= set(facts)


def test_bubblewrap_starts_a_game_for_an_ordinary_account(tablet):
    tablet.run("id player || useradd --create-home player")
    tablet.callback(tablet.run, "systemctl stop tapbooth")
    manual = (PROJECT / "docs/kiosk.md").read_text()
    tablet.override_service(re.search(r"\[Service\]\n(User=player[^`]*)```", manual)[1])
    tablet.start(wrapper="bwrap --dev-bind / /")
    tablet.wait_for_probe()
    ambient = tablet.run(f"grep CapAmb /proc/{tablet.service('MainPID')}/status").split()[1]
    assert int(ambient, 16) & CAP_WAKE_ALARM, "the login no longer gives it, so this shows nothing"
    tablet.wait_for_companion()
