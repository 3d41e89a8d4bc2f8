"""The unit, and the two ways to a seat."""

import re

from harness import PROJECT, wait_equal, wait_until

from .devices import Keyboard
from .tablet import CONFIG


def test_systemd_accepts_the_unit(tablet):
    assert tablet.run("systemd-analyze verify --man=no tapbooth.service") == ""


def test_every_example_in_the_shipped_file_is_valid(tablet):
    shipped = (PROJECT / "data/kiosk/tapbooth.ini").read_text()
    tablet.write(CONFIG, re.sub(r"^#(?=\w)", "", shipped, flags=re.M))
    assert "blank_s = 600" in tablet.run("tapbooth --print-config")


def test_reload_applies_the_file_and_a_mistake_goes_to_the_journal(tablet):
    tablet.play()
    tablet.run(f"printf '[output]\\ntransform = 90\\n' >>{CONFIG}; systemctl reload tapbooth")
    tablet.wait_status("output.transform", "90")
    tablet.run(f"echo 'transform = sideways' >>{CONFIG}; systemctl reload tapbooth")
    wait_until(lambda: "sideways" in tablet.run("journalctl -t tapbooth"), "the complaint")
    assert (tablet.status("output.transform"), tablet.status("game.starts")) == ("90", 1)


def test_a_keyboard_leaves_the_kiosk_only_when_allowed_even_after_a_reload(tablet):
    tablet.callback(tablet.run, "chvt 1")
    tablet.play()
    tablet.run("systemctl reload tapbooth")
    keyboard = tablet.plug(Keyboard(tablet.machine))
    keyboard.chord("KEY_LEFTCTRL", "KEY_LEFTALT", "KEY_F2")
    keyboard.chord("KEY_A")
    tablet.probe.wait_for("key", name="a", state="up")
    assert tablet.run("fgconsole") == "1"

    tablet.do("set kiosk.allow_vt_switch true")
    keyboard.chord("KEY_LEFTCTRL", "KEY_LEFTALT", "KEY_F2")
    wait_equal(lambda: tablet.run("fgconsole"), "2")
    wait_equal(tablet.probe.held, set())


def test_remote_help_reaches_the_kiosk_as_the_manual_says(tablet):
    kiosk = re.search(r"alias kiosk='(.*)'", (PROJECT / "docs/kiosk.md").read_text())[1]
    tablet.play()
    tablet.run(f"{kiosk} wlr-randr --output Virtual-1 --transform 90")
    tablet.wait_status("output.transform", "90")


def test_the_shipped_menu_can_fit_a_game(tablet):
    shipped = (PROJECT / "data/kiosk/tapbooth.ini").read_text()
    tablet.play(settings=shipped[shipped.index("[menu]"):])
    tablet.do("key menu")
    tablet.press("menu-fit", "fit-start")
    tablet.probe.wait_for("wheel")  # one of its tries, once it has seen the picture
    tablet.do("tap 300 300")
    tablet.wait_status("message", "Stopped; nothing changed")
    wait_equal(tablet.probe.held, set())


def test_a_hung_game_does_not_outlive_a_crash(tablet):
    tablet.play()
    game = tablet.probe.pid
    tablet.run(f"kill -STOP {game}; kill -KILL {tablet.service('MainPID')}")
    wait_equal(lambda: tablet.run(f"ps -o pid= {game}", check=False), "")
    tablet.wait_for_probe()


def test_it_starts_once_when_udev_is_late_with_the_graphics_card(tablet):
    """As at boot: the kernel has the card, and logind refuses it until udev has seen it."""
    announce = "udevadm trigger --subsystem-match=drm --sysname-match=card0 --action"
    tablet.run(f"systemctl stop tapbooth; {announce} remove --settle")
    try:
        tablet.run(f"udevadm control --stop-exec-queue; {announce} add")
        tablet.run("systemctl start --no-block tapbooth")
        wait_until(
            lambda: tablet.service("SubState") == "start-pre" or tablet.service("NRestarts") != "0",
            "it to wait or to fail",
        )
    finally:
        tablet.run("udevadm control --start-exec-queue")
    tablet.wait_for_window()
    assert tablet.service("NRestarts") == "0"


def test_stopping_is_clean(tablet):
    tablet.play()
    tablet.run("systemctl stop tapbooth")
    assert tablet.probe.events("term")
    assert tablet.service("Result") == "success"
    assert tablet.run("systemctl is-system-running") == "running"


def test_the_game_has_time_to_save_when_its_login_ends_with_the_service(tablet):
    """As at shutdown, where systemd stops the two at once."""
    tablet.write("/run/saver", 'trap "sleep 1; echo saved >save; exit" TERM; "$@" & wait')
    tablet.start("x11", wrapper="sh /run/saver")
    tablet.wait_for_probe()
    login = tablet.run(f"basename $(cat /proc/{tablet.service('MainPID')}/cgroup)")
    both = f"{login} tapbooth.service"
    tablet.run(f"systemd-run --wait -p 'Conflicts={both}' -p 'After={both}' true")
    assert tablet.probe.events("term")
    assert tablet.run("cat /var/lib/tapbooth/save; rm /var/lib/tapbooth/save") == "saved"
    assert tablet.service("Result") == "success"


def test_another_user_plays_and_keeps_their_settings_in_their_own_home(tablet):
    manual = (PROJECT / "docs/kiosk.md").read_text()
    tablet.run("systemctl stop tapbooth; systemd-sysusers --inline 'u player - - /home/player'")
    tablet.callback(tablet.run, "systemctl stop tapbooth")
    tablet.override_service(re.search(r"\[Service\]\n(User=[^`]*)```", manual)[1])
    list_own_home = "find /var/lib/tapbooth -printf '%p %u %T@\\n'"
    before = tablet.run(list_own_home)

    tablet.expect_tap(tablet.play_with_panel(), (300, 200))
    tablet.do("set speed.pan 2")
    tablet.do("save")
    game = tablet.status("game.pid")
    assert tablet.run(f"ps -o user= {game}; readlink /proc/{game}/cwd").split() == [
        "player", "/home/player"]
    assert tablet.run("grep -rl 'pan = 2' /home/player | xargs stat -c %U") == "player"
    assert tablet.run(list_own_home) == before


def test_seatd_serves_in_place_of_logind(tablet):
    manual = (PROJECT / "docs/kiosk.md").read_text()
    tablet.run("systemctl stop tapbooth; systemctl start seatd")
    tablet.callback(tablet.run, "systemctl stop tapbooth seatd")
    tablet.override_service(re.search(r"\[Service\]\n([^`]*seatd[^`]*)```", manual)[1])
    panel = tablet.play_with_panel()
    assert "session" not in tablet.run(f"cat /proc/{tablet.service('MainPID')}/cgroup")
    tablet.expect_tap(panel, (300, 200))

    tablet.run("chvt 2")
    tablet.wait_status("focus.focused", False)
    tablet.run("chvt 1")
    tablet.wait_status("focus.focused", True)
    tablet.expect_tap(panel, (900, 600))
