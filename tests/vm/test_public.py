"""The public kiosk, by the steps of docs/public.md, with a real kernel and systemd."""

import re

from harness import PROJECT, wait_equal, wait_until
from harness.public import PIN, type_pin

from .devices import Keyboard, Panel
from .machine import PATIENCE_S
from .tablet import CONFIG, UNHURRIED

GAME = """echo "game: found $(cat save)"; echo visitor >>save
for thing in "tapboothctl quit" "wlr-randr --output Virtual-1 --off" "busctl list" \\
        "systemctl --user status" "grep pin /etc/xdg/tapbooth/tapbooth.ini" "touch /var/lib/x"; do
    $thing >/dev/null 2>&1 && echo "game: allowed $thing"
done
echo "game: networks $(grep -o '[a-z0-9]*:' /proc/net/dev | xargs)"
exec /mnt/probe-wayland --fps=5
"""


def told(tablet, word):
    lines = tablet.run(f"journalctl -t tapbooth -o cat --after-cursor='{tablet.cursor}'")
    return re.findall(rf"^game: {word} ?(.*)", lines, re.M)


def wait_for_visit(tablet, starts):
    wait_until(lambda: tablet.ask("status").get("game", {}).get("starts") == starts
               and tablet.status("legend_open"), "the legend", PATIENCE_S)


def go_public(tablet):
    manual = (PROJECT / "docs/public.md").read_text()
    steps = re.search(r"```sh\n(sudo tee .*?)```", manual, re.S)[1]
    tablet.run("systemctl stop tapbooth; echo owner >/var/lib/tapbooth/save")
    tablet.run("chown tapbooth /var/lib/tapbooth/save")
    tablet.callback(tablet.run, "systemctl stop tapbooth; cd /var/lib/tapbooth; "
                                "rm -rf save .local/state/tapbooth/wrong-pins")
    tablet.write("/opt/game", GAME)
    tablet.write(CONFIG, f"[game]\ncommand = sleep 600\n{UNHURRIED}[menu]\nitems = magnifier\n")
    tablet.run("systemctl start tapbooth; until tapboothctl -q status; do sleep 1; done")
    tablet.write("/run/steps", steps)
    tablet.run(f"echo {PIN} | sh -e /run/steps; sed -i 's|sleep 600|sh /opt/game|' {CONFIG}")
    tablet.run("systemctl stop tapbooth")
    tablet.cursor = tablet.run("journalctl -n 0 --show-cursor").rpartition("cursor: ")[2]
    tablet.run("systemctl start tapbooth")
    wait_for_visit(tablet, 1)


def test_visitors_the_game_and_the_owner(tablet):
    panel = tablet.attach(Panel(tablet.machine))
    go_public(tablet)
    tablet.wait_for_device(panel)
    assert tablet.run("tapboothctl -q health") == ""
    assert told(tablet, "allowed") == [] and told(tablet, "networks") == ["lo:"]
    whole = tablet.status("picture")

    panel.tap((640, 200))
    tablet.wait_status("legend_open", False)
    tablet.do("key magnifier")
    wait_until(lambda: tablet.status("picture") != whole, "the zoom")
    tablet.do("set kiosk.reset_s 1")
    wait_for_visit(tablet, 2)
    assert told(tablet, "found") == ["owner", "owner"] and tablet.status("picture") == whole
    assert tablet.run("cat /var/lib/tapbooth/save") == "owner"

    tablet.run("sysctl kernel.sysrq=1; dmesg --clear")
    keyboard = tablet.plug(Keyboard(tablet.machine))
    keyboard.chord("KEY_LEFTALT", "KEY_SYSRQ", "KEY_H")
    keyboard.chord("KEY_A")
    wait_until(lambda: "name=a state=up" in tablet.run("journalctl -t tapbooth -n 20"), "the key")
    assert "sysrq" not in tablet.run("dmesg")

    tablet.press("legend-close")
    tablet.do("key menu")
    tablet.do("long-press 1200 500 3200")
    type_pin(tablet, "1111")
    assert not tablet.status("kiosk.owner_is_in")
    tablet.run("touch -d '1 hour ago' /var/lib/tapbooth/.local/state/tapbooth/wrong-pins")
    type_pin(tablet)
    assert tablet.status("kiosk.owner_is_in")

    tablet.run("pkill -STOP --uid tapbooth --exact probe-wayland")
    wait_for_visit(tablet, 3)


def test_a_gamepad_that_is_plugged_in_later_reaches_the_game(tablet):
    tablet.run("systemctl stop tapbooth")
    tablet.write("/opt/game", "exec /mnt/probe-sdl --do=gamepad\n")
    tablet.write(CONFIG, "[game]\ncommand = sh /opt/game\n[kiosk]\npublic = true\n")
    cursor = tablet.run("journalctl -n 0 --show-cursor").rpartition("cursor: ")[2]

    def has_logged(text):
        return text in tablet.run(f"journalctl -t tapbooth -o cat --after-cursor='{cursor}'")

    tablet.run("systemctl start tapbooth")
    wait_until(lambda: has_logged(" ready"), "the game", PATIENCE_S)
    assert not has_logged("gamepad state=added")
    tablet.do("profile gamepad")
    wait_until(lambda: has_logged("gamepad state=added"), "the gamepad", PATIENCE_S)


def test_sysrq_reaches_the_kernel_when_not_in_public(tablet):
    """Or the test above would show nothing."""
    tablet.play()
    tablet.run("sysctl kernel.sysrq=1; dmesg --clear")
    tablet.plug(Keyboard(tablet.machine)).chord("KEY_LEFTALT", "KEY_SYSRQ", "KEY_H")
    wait_until(lambda: "sysrq" in tablet.run("dmesg"), "its help")


def test_a_stopped_compositor_comes_back(tablet):
    tablet.override_service("WatchdogSec=15")
    tablet.play()
    stopped = tablet.service("MainPID")
    tablet.probe.forget()
    tablet.run(f"kill -STOP {stopped}")
    wait_equal(lambda: tablet.service("NRestarts"), "1", PATIENCE_S)
    tablet.wait_for_probe()
    assert "Watchdog timeout" in tablet.run("journalctl -u tapbooth -n 50")
