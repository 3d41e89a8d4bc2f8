"""A public kiosk, whose game is a probe that logs to tapbooth's own output."""

import shutil

from .menu import choose, targets
from .paths import BUILD, TAPBOOTH, TAPBOOTHCTL
from .waiting import wait_until

PIN = "2468"
OWNERS_FILE = "etc/tapbooth/tapbooth.ini"
ITEMS = "[menu]\nitems = keyboard escape magnifier controls mode settings legend restart fit\n"


def start_public(rig, script="", owners="", settings=None, env=None, system="wayland", options="",
                 home="home", program=TAPBOOTH):
    """The game runs `script` in a shell, and then shows its window."""
    (rig.folder / "home").mkdir(exist_ok=True)
    # The game's programs go in its home, since the sandbox hides a checkout that is in /tmp.
    for each in BUILD / f"tests/clients/probe-{system}", TAPBOOTHCTL:
        shutil.copy(each, rig.folder / home)
    pin = rig.run(TAPBOOTHCTL, "pin", input=f"{PIN}\n", status=0).stdout
    rig.write(OWNERS_FILE, f"{ITEMS}[kiosk]\npublic = true\n{pin}{owners}")
    game = f"cd; {script}\nexec ./probe-{system} --fps=10 {options}"
    env = {"HOME": rig.folder / "home", "ASAN_OPTIONS": "detect_leaks=0", **(env or {})}
    settings = {"output.mode": "1280x1000", **(settings or {})}
    return rig.booth("sh", "-c", game, flags=["--kiosk"], settings=settings, env=env,
                     program=program)


def told(booth, word):
    """The rest of each line that the game has begun with that word."""
    lines = booth.process.output.splitlines()
    return [line[len(word):].strip() for line in lines if line.startswith(word)]


def wait_for_start(booth, count):
    booth.wait_status("game.starts", count)
    wait_until(lambda: booth.status("legend_open"), "the legend")


def open_keypad(booth):
    booth.do("drag 0 60 200 60 0", "long-press 1200 500 3200")
    assert "pin-1" in targets(booth)


def type_pin(booth, pin=PIN):
    booth.press(*(f"pin-{digit}" for digit in pin), "pin-enter")


def confirm(booth, *names):
    """Taps the last of those twice, apart."""
    (choose if names[0].startswith("menu-") else type(booth).press)(booth, *names)
    booth.do("sleep 400")
    booth.press(names[-1])
