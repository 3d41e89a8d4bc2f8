"""Files that releases wrote still load whole. Never edit them.

Of dae4bfa, the profile is its --print-config, with every key changed from the default, the trace is
its `tapboothctl record`, and the state is what its kiosk left once the legend was dismissed. Of
f2d87e6, player.ini is what `save` wrote, and poisoned.ini what it wrote during Fit.
"""

import configparser
import json
import shutil

import pytest

from harness import PROJECT, TAPBOOTH
from harness.menu import choose
from harness.probe import click, stroke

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
    choose(booth, "menu-settings", "settings-defaults")
    game = rig.play("wayland")
    assert game.touch("tap 400 300").buttons() == click(400, 300)
