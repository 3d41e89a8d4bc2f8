"""Our own map, which says where its camera is, and the watcher that looks at it."""

from collections import namedtuple

import pytest

from harness import wait_until
from harness.paths import BUILD

SETTINGS = {"output.mode": "960x600", "touch.px_per_mm": 5, "picture.size": "480x300"}
RECORDING = "watcher.recording"  # in the test's folder, for whoever looks into a failure
SCALE = 2  # of the picture on the screen
PAN_PX = 160
LEFT, RIGHT, UP, DOWN = (-PAN_PX, 0), (PAN_PX, 0), (0, -PAN_PX), (0, PAN_PX)
MAP, LIST, TOOLBAR = (500, 300), (170, 300), (880, 300)  # places on the screen

Camera = namedtuple("Camera", "x y zoom turn_degrees has_dialog list_px value")


def start(rig, options, settings=None, profile=None):
    rig.use_safe_profile()
    rig.env["TAPBOOTH_WATCHER_RECORDING"] = rig.folder / RECORDING
    booth = rig.booth(BUILD / "tests/fit/map-game", *options.split(),
                      flags=["--profile", profile] if profile else [],
                      settings={**SETTINGS, **(settings or {})})
    booth.do("wait window 20000")
    booth.wait_frames(3)
    return booth


def lines(booth, start):
    return [line for line in booth.process.output.split("\n")[:-1] if line.startswith(start)]


def cameras(booth):
    """One for each frame."""
    return [Camera(*map(float, line.split()[1:])) for line in lines(booth, "camera ")]


def camera(booth):
    booth.do("wait idle")
    booth.wait_frames(3)
    return cameras(booth)[-1]


def orders(booth):
    return lines(booth, "order")


def notches(booth):
    """Each is positive for up or right."""
    return [sum(map(int, line.split()[1:])) for line in lines(booth, "notch")]


def watchers(booth):
    found = booth.rig.run("pgrep", "--parent", booth.process.pid, "tapbooth-watche")
    return [int(pid) for pid in found.stdout.split()]


def shows(booth, control):
    return control in [each["name"] for each in booth.do("controls")["controls"]]


def wait_for_verdict(booth):
    """Until the watcher has gone, or stays only for its card."""
    wait_until(lambda: not watchers(booth) or shows(booth, "fit-later"), "the watcher to finish")


def pan(booth, way, at=MAP):
    """How far the map goes on the screen. A checked pan replies once the watcher is done."""
    before = camera(booth)
    x, y = at[0] - way[0] // 2, at[1] - way[1] // 2
    booth.do(f"pan {x} {y} {x + way[0]} {y + way[1]} 500")
    if booth.do("get pan.check")["value"] == "false":
        wait_for_verdict(booth)
    after = camera(booth)
    return (before.x - after.x) * before.zoom * SCALE, (before.y - after.y) * before.zoom * SCALE


def assert_follows(booth, *ways, within=0.25):
    for way in ways or (LEFT, DOWN):
        travel = pan(booth, way)
        assert travel == pytest.approx(way, abs=PAN_PX * within), f"{travel} for {way}"


def enlargement(booth):
    """Of the picture itself."""
    return booth.status("picture.width") / booth.status("output.width")


def pinch(booth, factor, at=MAP):
    """How many times larger the game makes its map, and tapbooth the picture."""
    zoom, enlarged = camera(booth).zoom, enlargement(booth)
    span_px = 70 if factor > 1 else 150
    booth.do(f"pinch {at[0]} {at[1]} {span_px} {span_px * factor} 500")
    return camera(booth).zoom / zoom, enlargement(booth) / enlarged


def learnt(booth):
    wait_for_verdict(booth)
    reply = booth.do("get")
    return {key: reply["settings"][key] for key, layer in reply["layers"].items()
            if layer == "learnt"}
