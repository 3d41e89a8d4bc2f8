"""Files that releases wrote still load whole. Never edit them.

Of dae4bfa, the profile is its --print-config, with every key changed from the default, the trace is
its `tapboothctl record`, and the state is what its kiosk left once the legend was dismissed. Of
f2d87e6, player.ini is what `save` wrote, and poisoned.ini what it wrote during Fit. The folder
58f08b5 has its whole state folder after the commands of GAMES and a public kiosk, and the
PIN's file.
Only the test programs were taken out of its kept home.
"""

import configparser
import json
import os
import re
import shlex
import shutil

import pytest

from harness import PROJECT, TAPBOOTH
from harness.menu import choose, targets
from harness.probe import click, stroke
from harness.public import open_keypad, start_public, told, type_pin, wait_for_start

RELEASED = PROJECT / "tests/released"


def values(ini):
    parser = configparser.RawConfigParser()
    parser.read_string(ini)
    return {(name, key): value for name in parser.sections() for key, value in parser[name].items()}


def test_every_key_of_a_profile_keeps_its_value(rig):
    profile = RELEASED / "profile.ini"
    released = values(profile.read_text())
    loaded = values(rig.run(TAPBOOTH, "--print-config", "--profile", profile, status=0).stdout)
    assert len(released) == 116
    assert {key: loaded.get(key) for key in released} == released


def test_a_trace_replays_whole(rig):
    trace = RELEASED / "fingers.trace"
    game = rig.play("wayland")
    reply = json.loads(game.booth.ctl("replay", trace, status=0).stdout)
    game.settle()
    assert (reply["frames"], reply["fingers"]) == (len(trace.read_text().splitlines()) - 1, 6)
    assert game.probe.buttons() == [
        *click(400, 300), *click(900, 500, "right"),
        *stroke(200, 200, 500, 400), *stroke(600, 400, 400, 300, "right"),
    ]


def test_a_dismissed_legend_stays_dismissed(rig):
    shutil.copytree(RELEASED / "state", rig.folder / "state")
    game = rig.play("wayland", flags=["--kiosk"])
    assert not game.booth.status("legend_open")
    assert game.touch("tap 400 300").buttons() == click(400, 300)


def start_with(rig, released, name, *wrapper):
    rig.write(f"state/tapbooth/games/{name}.ini", (RELEASED / released).read_text())
    probe = rig.probe("wayland")
    booth = rig.booth(*wrapper, *probe.command)
    booth.do("wait window 20000")
    return booth


@pytest.mark.parametrize("name, wrapper", [
    ("probe-wayland", []), ("probe-wayland", ["nice"]), ("nice", ["nice"]),
])
def test_a_players_file_applies_whole_before_and_after_the_next_save(rig, name, wrapper):
    released = values((RELEASED / "player.ini").read_text())
    assert len(released) == 8
    for _ in range(2):
        booth = start_with(rig, "player.ini", name, *wrapper)
        settings = booth.do("get")["settings"]
        assert {(section, key): settings[f"{section.replace(' ', '.')}.{key}"]
                for section, key in released} == released
        booth.do("set speed.rotate 2", "save")
    assert settings["speed.rotate"] == "2"


def test_a_file_that_fit_poisoned_is_cured_from_the_glass(rig):
    booth = start_with(rig, "poisoned.ini", "probe-wayland")
    assert booth.do("get bind.tap")["value"] == "none"
    choose(booth, "menu-settings", "settings-problems", "settings-defaults")
    game = rig.play("wayland")
    assert game.touch("tap 400 300").buttons() == click(400, 300)


GAMES = [
    "sleep 600",
    "wine Game.exe -AUTH_PASSWORD=77d0e2b4 -epicusername=NAME",  # it was saved with another code
    "sh -c 'sleep 600' --token Open-Sesame",
    "env reaper=1 sh -c 'sleep 600' SteamLaunch AppId=4242 -- proton waitforexitandrun Other.exe",
]
STORED = {"pan.invert": "true", "keyboard.layout": "de", "touch.threshold_mm": "4",
          "touch.slip": "false", "control.mine.action": "F2", "speed.pan": "2",
          "speed.zoom": "0.75",
          "pan.style": "keys", "pan.step_x_px": "30", "relative.gain_x": "2"}


def test_a_whole_state_folder_opens_and_its_names_lose_their_secrets(rig):
    shutil.copytree(RELEASED / "58f08b5/state", rig.folder / "state")
    rig.write("bin/wine", "#!/bin/sh\nexec sleep 600\n").chmod(0o755)
    rig.use_safe_profile()
    count = len(list(rig.folder.glob("state/**/*")))
    for game in GAMES:
        for run in range(2):
            booth = rig.booth(*shlex.split(game), env={"PATH": f"{rig.folder}/bin:/usr/bin"})
            assert STORED.items() <= booth.do("get")["settings"].items(), (game, run)
        choose(booth, "menu-settings", "menu-undo")
        assert booth.do("get speed.zoom")["value"] == "1"
        booth.press("menu-undo", "menu-undo")
        assert booth.do("get pan.invert")["value"] == "false" and "menu-undo" not in targets(booth)
        booth.process.stop()
    names = [path.name for path in rig.folder.glob("state/**/*")]
    assert len(names) == count and not re.search("5f3c9a01|name|sesame", " ".join(names))


def test_a_file_that_is_named_after_wrappers_becomes_the_games_own(rig):
    shutil.copytree(RELEASED / "58f08b5/state", rig.folder / "state")
    for wrappers in ["env", "A=1", "nice"], []:
        booth = rig.booth(*wrappers, "tail", "-f", "/dev/null")
        assert booth.do("get speed.zoom")["value"] == "0.75", wrappers


@pytest.mark.parametrize("game", [
    "wine Other.exe -AUTH_PASSWORD=77d0e2b4", "wine -debug=all",
    "sh -c 'sleep 600; true' --token x"])
def test_no_other_game_takes_those_files(rig, game):
    shutil.copytree(RELEASED / "58f08b5/state", rig.folder / "state")
    before = sorted(rig.folder.glob("state/**/*"))
    printed = rig.run(TAPBOOTH, "--print-config", *shlex.split(game), status=0).stdout
    assert "\nzoom = 1\n" in printed
    assert sorted(rig.folder.glob("state/**/*")) == before


def test_a_pin_and_a_kept_home_open(rig):
    shutil.copytree(RELEASED / "58f08b5/state", rig.folder / "state")
    os.utime(rig.folder / "state/tapbooth/wrong-pins", (0, 0))
    booth = start_public(rig, "echo found $(cat saves/first)", home="state/tapbooth/public-home",
                         owners=(RELEASED / "58f08b5/etc/tapbooth/tapbooth.ini").read_text())
    wait_for_start(booth, 1)
    booth.press("legend-close")
    open_keypad(booth)
    type_pin(booth)
    assert booth.status("kiosk.owner_is_in") and told(booth, "found") == ["owner"]
