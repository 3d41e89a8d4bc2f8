"""Files that the release dae4bfa wrote still load whole. Never edit them.

The profile is its --print-config, with every key changed from the default. The trace is its
`tapboothctl record`, and the state is what its kiosk left once the legend was dismissed.
"""

import configparser
import json
import shutil

from harness import PROJECT, TAPBOOTH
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
