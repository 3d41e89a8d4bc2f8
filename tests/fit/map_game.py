"""Our own map, which says where its camera is, and the watcher that looks at it."""

import pytest

from harness import wait_until
from harness.paths import BUILD

SETTINGS = {"output.mode": "960x600", "touch.px_per_mm": 5, "picture.size": "480x300"}
SCALE = 2  # of the picture on the screen
PAN_PX = 160
LEFT, RIGHT, UP, DOWN = (-PAN_PX, 0), (PAN_PX, 0), (0, -PAN_PX), (0, PAN_PX)


def start(rig, options, settings=None, profile=None):
    rig.use_safe_profile()
    booth = rig.booth(BUILD / "tests/fit/map-game", *options.split(),
                      flags=["--profile", profile] if profile else [],
                      settings={**SETTINGS, **(settings or {})})
    booth.do("wait window 20000")
    booth.wait_frames(3)
    return booth


def cameras(booth):
    """In each frame: its place, its zoom, its turn in degrees, and whether a dialog is open."""
    lines = booth.process.output.split("\n")[:-1]
    return [[float(word) for word in line.split()[1:]] for line in lines
            if line.startswith("camera ")]


def camera(booth):
    booth.do("wait idle")
    booth.wait_frames(3)
    return cameras(booth)[-1]


def orders(booth):
    return [line for line in booth.process.output.split("\n") if line.startswith("order")]


def watchers(booth):
    found = booth.rig.run("pgrep", "--parent", booth.process.pid, "tapbooth-watche")
    return [int(pid) for pid in found.stdout.split()]


def shows(booth, control):
    return control in [each["name"] for each in booth.do("controls")["controls"]]


def wait_for_verdict(booth):
    """Until the watcher has gone, or stays only for its card."""
    def is_done():
        if not watchers(booth):
            return True
        if not shows(booth, "fit-later"):
            return False
        before = camera(booth)
        booth.wait_frames(15)
        return camera(booth) == before

    wait_until(is_done, "the watcher to finish")


def pan(booth, way, duration_ms=500):
    """How far the map goes on the screen."""
    x, y, zoom, *_ = camera(booth)
    booth.do(f"pan 400 300 {400 + way[0]} {300 + way[1]} {duration_ms}")
    wait_for_verdict(booth)
    to_x, to_y, *_ = camera(booth)
    return (x - to_x) * zoom * SCALE, (y - to_y) * zoom * SCALE


def assert_follows(booth, *ways, within=0.25):
    for way in ways or (LEFT, DOWN):
        travel = pan(booth, way)
        assert travel == pytest.approx(way, abs=PAN_PX * within), f"{travel} for {way}"


def pinch(booth, factor):
    """How many times larger the picture becomes."""
    zoom = camera(booth)[2]
    span_px = 150 if factor > 1 else 300
    booth.do(f"pinch 400 300 {span_px} {span_px * factor} 500")
    wait_for_verdict(booth)
    return camera(booth)[2] / zoom


def learnt(booth):
    reply = booth.do("get")
    return {key: reply["settings"][key] for key, layer in reply["layers"].items()
            if layer == "learnt"}
