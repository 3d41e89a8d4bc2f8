"""`kiosk.public`: each visitor starts afresh, the game is shut in, and the owner has a way in."""

import os
import random
import re
import signal
import socket
from pathlib import Path

import pytest

from harness import TAPBOOTH, TAPBOOTHCTL, build_option, wait_equal, wait_until
from harness.menu import choose, targets
from harness.process import descendants
from harness.public import (OWNERS_FILE, confirm, open_keypad, start_public, told, type_pin,
                            wait_for_start)

SAVES = 'echo found $(cat save); echo visitor >>save'


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def enter(booth):
    wait_for_start(booth, booth.status("game.starts") or 1)
    booth.press("legend-close")


def test_the_next_visitor_finds_nothing_of_the_last(rig):
    rig.write("home/save", "owner\n")
    booth = start_public(rig, SAVES, "languages = en de\n")
    wait_for_start(booth, 1)
    fresh = booth.status("picture"), booth.do("get")["settings"], targets(booth)
    booth.press("language-de", "legend-close")
    choose(booth, "menu-magnifier", "magnifier-more")
    choose(booth, "menu-keyboard")
    booth.do("key Caps_Lock")
    assert targets(booth)["key-a"]["label"] == "A"
    assert booth.status("picture") != fresh[0] and booth.do("get")["settings"] != fresh[1]

    booth.do("set kiosk.reset_s 0.5")
    wait_for_start(booth, 2)
    assert (booth.status("picture"), booth.do("get")["settings"], targets(booth)) == fresh
    assert told(booth, "found") == ["owner", "owner"]
    booth.press("legend-close")
    choose(booth, "menu-keyboard")
    assert targets(booth)["key-a"]["label"] == "a" and booth.status("kiosk.visits") == 2
    booth.process.stop()
    assert files_in(rig.folder / "state") == {}
    assert (rig.folder / "home/save").read_text() == "owner\n"


def test_a_touch_answers_the_countdown_and_an_untouched_kiosk_is_left_alone(rig):
    booth = start_public(rig, owners="reset_s = 3\n")
    enter(booth)
    wait_until(lambda: "notice-stay" in targets(booth), "the countdown")
    booth.do("tap 100 900")
    assert "notice-stay" not in targets(booth) and booth.status("game.starts") == 1
    assert " button " not in booth.process.output
    booth.do("set kiosk.reset_s 0.1")
    wait_for_start(booth, 2)
    booth.do("set kiosk.reset_s 0.1", "sleep 1000")
    assert booth.status("game.starts") == 2 and booth.status("legend_open")


def test_a_visitor_gets_only_what_cannot_spoil_the_visit_and_can_start_again(rig):
    booth = start_public(rig, SAVES, "allow_quit = true\n")
    enter(booth)
    booth.do("key Ctrl+Shift+F4", "key quit")
    choose(booth)
    assert sorted(targets(booth)) == ["menu-close", "menu-escape", "menu-keyboard", "menu-legend",
                                      "menu-magnifier", "menu-restart"]
    assert targets(booth)["menu-restart"]["label"] == "Start again"
    booth.press("menu-close")
    confirm(booth, "menu-restart")
    wait_for_start(booth, 2)
    assert told(booth, "found") == ["", ""]


@pytest.mark.slow
def test_a_hung_game_restarts_by_itself(rig):
    booth = start_public(rig)
    enter(booth)
    booth.do("wait idle")
    family = descendants(booth.process.pid)
    os.kill(next(pid for pid, name in family.items() if name == "probe-wayland"), signal.SIGSTOP)
    wait_equal(lambda: booth.status("game.starts"), 2, 60)


TRIES = """
try() { name=$1; shift; "$@" >/dev/null 2>&1; echo "tried $name $?"; }
echo offered $(wayland-info | grep -o "^interface: '[a-z_0-9]*" | cut -d"'" -f2)
for command in quit restart status get "screen off" "tap 1 1" "set kiosk.public false" \\
        screenshot "wait still" "wait change" "type a" "press menu-close" calibrate \\
        "profile direct" subscribe "set touch.mode hover"; do
    try "$command" ./tapboothctl $command
done
try hold sh -c 'printf "hold cursor\\nrelease cursor\\n" | ./tapboothctl script'
try randr wlr-randr --output HEADLESS-1 --off
try grim grim shot.png
try wtype wtype a
try network socat -u /dev/null TCP:127.0.0.1:$PORT
try socket socat -u /dev/null UNIX:$XDG_RUNTIME_DIR/bus
try signal kill -0 $OUTSIDER
try pin grep -r pin $XDG_CONFIG_DIRS
try system touch /usr/written
try home touch written
"""


@pytest.mark.parametrize("network", [False, True])
def test_the_game_is_refused_each_forbidden_thing(rig, network):
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket(socket.AF_UNIX) as bus:
        bus.bind(str(rig.runtime_dir / "bus"))
        bus.listen()
        booth = start_public(rig, TRIES, f"network = {network}\n", env={
            "PORT": server.getsockname()[1], "OUTSIDER": os.getpid(),
            "XDG_CONFIG_DIRS": rig.folder / "etc"})
        booth.do("wait window 60000")
    results = dict(line.rsplit(" ", 1) for line in told(booth, "tried"))
    assert len(results) == 26
    assert {name for name, status in results.items() if status == "0"} == {
        "set touch.mode hover", "hold", "home", *(["network"] if network else [])}
    offered = set(told(booth, "offered")[0].split())
    assert {"xdg_wm_base", "wl_seat", "zwp_pointer_constraints_v1", "tapbooth_hints_v1"} <= offered
    assert [name for name in offered if re.search("zwlr|virtual|panel", name)] == []
    assert booth.screenshot() and booth.status("game.starts") == 1  # the owner's tools still work


def test_an_x11_game_plays_in_the_sandbox(rig):
    booth = start_public(rig, system="x11")
    enter(booth)
    booth.do("tap 400 300")
    wait_until(lambda: "button name=left state=up x=400 y=300" in booth.process.output, "the click")


def test_without_a_sandbox_the_game_does_not_run_and_the_screen_says_why(rig):
    rig.write("bin/bwrap", "#!/bin/sh\necho 'bwrap: No permissions' >&2\nexit 1\n").chmod(0o755)
    booth = start_public(rig, "echo ran", env={"PATH": f"{rig.folder}/bin:{os.environ['PATH']}"})
    wait_until(lambda: "notice-restart" in targets(booth), "the notice")
    why = "the sandbox cannot be made: bwrap: No permissions"
    assert booth.status("game.fate") == why and why in booth.process.output
    assert told(booth, "ran") == []


def test_turning_the_switch_on_and_off_deletes_nothing(rig):
    rig.write("home/save", "owner\n")
    booth = start_public(rig, 'echo found $(cat save); [ $$ -gt 9 ] || rm save')  # when shut in
    for count, public in (2, "false"), (3, "true"):
        booth.do("wait window 20000")
        owners = rig.folder / OWNERS_FILE
        owners.write_text(re.sub(r"public = \w+", f"public = {public}", owners.read_text()))
        booth.do("reload")
        booth.wait_status("game.starts", count)
    wait_equal(lambda: told(booth, "found"), ["owner"] * 3)
    assert (rig.folder / "home/save").read_text() == "owner\n"


def test_a_wrong_pin_stays_out_and_waits_ever_longer(rig):
    booth = start_public(rig)
    enter(booth)
    open_keypad(booth)
    type_pin(booth, "1111")
    assert booth.status("message") == "Wrong PIN"
    tries = rig.folder / "state/tapbooth/wrong-pins"
    assert tries.read_text() == "1\n"
    tries.write_text("6\n")  # 64 s
    type_pin(booth)
    assert booth.status("message") == "Too soon" and "owner-keep" not in targets(booth)
    os.utime(tries, (tries.stat().st_mtime - 50,) * 2)
    type_pin(booth)
    assert not booth.status("kiosk.owner_is_in")
    os.utime(tries, (tries.stat().st_mtime - 20,) * 2)
    type_pin(booth)
    assert booth.status("kiosk.owner_is_in") and not tries.exists()


@pytest.mark.slow
def test_the_owner_makes_the_present_state_the_one_that_visitors_start_from(rig):
    rig.write("home/save", "owner\n")
    booth = start_public(rig, SAVES)
    for start, zoom, saves in (2, "0.75", "owner visitor"), (3, "0.5", "owner visitor visitor"):
        enter(booth)
        open_keypad(booth)
        type_pin(booth)
        booth.press("owner-menu", "menu-settings", "settings-zoom", "setting-speed.zoom-less",
                    "menu-close")
        confirm(booth, "menu-owner", "owner-keep")
        wait_for_start(booth, start)
        assert told(booth, "found")[-1] == saves and booth.do("get speed.zoom")["value"] == zoom
    booth.press("legend-close")
    choose(booth)
    assert "menu-settings" not in targets(booth)
    assert (rig.folder / "home/save").read_text() == "owner\n"


def test_the_owner_can_shut_down(rig):
    rig.write("bin/busctl", f'#!/bin/sh\necho "$@" >{rig.folder}/asked\n').chmod(0o755)
    booth = start_public(rig, env={"PATH": f"{rig.folder}/bin:{os.environ['PATH']}"})
    enter(booth)
    open_keypad(booth)
    type_pin(booth)
    confirm(booth, "owner-shut-down")
    assert "login1.Manager PowerOff" in (rig.folder / "asked").read_text()


def test_the_pin_is_stored_only_as_a_salted_hash(rig):
    hashes = [rig.run(TAPBOOTHCTL, "pin", input="2468\r\n", status=0).stdout for _ in range(2)]
    assert hashes[0] != hashes[1] and hashes[0].startswith("pin = $6$")
    assert "4 to 12 digits" in rig.run(TAPBOOTHCTL, "pin", input="24a8\n", status=1).stderr
    assert "tapboothctl pin" in rig.run(TAPBOOTH, "--check-config", "--set=kiosk.pin=2468",
                                        status=1).stderr


def usage(rig, booth):
    """Once the legend shows."""
    booth.do("wait idle", "controls")
    process = Path(f"/proc/{booth.process.pid}")
    return {"descriptors": len(list((process / "fd").iterdir())),
            "processes": len(descendants(booth.process.pid)),
            "mounts": len((process / "mounts").read_text().splitlines()),
            "files": sorted(files_in(rig.folder / "home") | files_in(rig.folder / "state")),
            "settings": booth.do("get")["settings"], "picture": booth.status("picture"),
            "controls": targets(booth), "found": told(booth, "found")[-1]}


def anonymous_kib(booth):
    status = Path(f"/proc/{booth.process.pid}/status").read_text()
    return int(re.search(r"RssAnon:\s*(\d+)", status)[1])


def test_visit_after_visit_everything_stays_flat(rig):
    """docs/performance.md has the long run, of 1,000 visits."""
    visits, chance = int(os.environ.get("TAPBOOTH_VISITS", 8)), random.Random(1)
    rig.write("home/save", "owner\n")
    booth = start_public(rig, SAVES, "languages = en ja\n",
                         settings={"output.mode": "800x600", "touch.px_per_mm": 6})
    first, memory_kib = None, []
    for visit in range(1, visits + 1):
        wait_for_start(booth, visit)
        first = first or usage(rig, booth)
        wait_equal(lambda: usage(rig, booth), first)
        memory_kib.append(anonymous_kib(booth))
        for _ in range(6):
            x, y = chance.randrange(200, 600), chance.randrange(150, 450)
            others = [each for each in targets(booth) if each != "menu-restart"]
            target = booth.control_centre(chance.choice(others)) if others else (x, y)
            booth.ask(chance.choice([
                f"tap {x} {y} 0", f"pan {x} {y} 400 300 20", "drag 0 60 200 60 0", "key magnifier",
                "tap %d %d 0" % target]))
        booth.do("set kiosk.reset_s 0.1")
    print(f"{visits} visits; anonymous KiB at each tenth: {memory_kib[::max(1, visits // 10)]}")
    if build_option("b_sanitize") == "none":  # a sanitizer holds freed memory back
        assert max(memory_kib) <= 1.1 * memory_kib[visits // 10]
