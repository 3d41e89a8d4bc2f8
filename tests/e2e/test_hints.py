"""tapbooth_hints_v1, through tests/clients/hinter.c."""

import signal
import subprocess

import pytest

from harness import BUILD
from harness.events import Scripted
from harness.probe import click

PROFILE, DIRECT, HOVER, LOOK = 0, 2, 3, 5
INVALID_MODE, INVALID_SIZE = 0, 1
RIGHT_EDGE = "exempt 1100 0 180 720"


class Hinter(Scripted):
    def __init__(self, rig, game):
        super().__init__(rig.new_path("hinter", ".events"))
        with self.path.open("ab") as log:
            self.process = rig.spawn(
                BUILD / "tests/clients/hinter", env=game.booth.env,
                stdin=subprocess.PIPE, stdout=log, bufsize=0,
            )

    def write(self, text):
        self.process.popen.stdin.write(text)


@pytest.fixture
def game(rig):
    return rig.play("wayland")


def edge_is_exempt(game):
    """Whether a finger's hover passes into the band."""
    game.booth.do("touch down 1 1275 300")
    game.probe.do("sync")
    x, _ = game.probe.position()
    game.touch("touch cancel 1")
    return x == 1275


def test_holds_are_counted_with_the_sockets(rig, game):
    booth, hinter = game.booth, Hinter(rig, game)
    hinter.do("hold-cursor", "hold-edge-scroll", "hold-edge-scroll")
    assert booth.status("cursor.look") == "visible"
    assert booth.do("hold cursor")["holds"] == {"cursor": 2, "edge-scroll": 2}
    hinter.do("destroy 0", "destroy 1", "unbind")
    assert booth.status("holds") == {"cursor": 1, "edge-scroll": 1}


def test_a_finger_at_the_edge_scrolls_once_the_hold_ends(rig, game):
    booth, hinter = game.booth, Hinter(rig, game)
    hinter.do("hold-edge-scroll")
    status = booth.do("touch down 1 600 300", "touch move 1 1278 300", "sleep 500", "status")
    assert status["edge"]["suppressed_by"] == ["hold"] and not status["edge"]["scrolling"]
    hinter.do("destroy 0")
    booth.wait_status("edge.scrolling", True)


def test_a_region_past_the_limit_counts_once_there_is_room(rig, game):
    hinter = Hinter(rig, game)
    hinter.do(*["exempt 0 0 10 10"] * 64, RIGHT_EDGE)
    assert not edge_is_exempt(game)
    hinter.do("destroy 0")
    assert edge_is_exempt(game)
    hinter.do("destroy 64")
    assert not edge_is_exempt(game)


def test_the_latest_mode_wins_and_the_profiles_comes_back(rig, game):
    first, second = Hinter(rig, game), Hinter(rig, game)
    first.do(f"mode {HOVER}")
    assert not game.touch("tap 400 300").buttons()
    second.do(f"mode {DIRECT}")
    assert game.booth.status("mode") == "direct"
    second.do("unbind")
    assert game.booth.status("mode") == "hover"
    first.do(f"mode {PROFILE}")
    assert game.touch("tap 400 300").buttons() == click(400, 300)


def test_a_killed_client_leaves_no_hint(rig, game):
    booth, hinter = game.booth, Hinter(rig, game)
    hinter.do("hold-cursor", "hold-edge-scroll", RIGHT_EDGE)
    assert edge_is_exempt(game)
    hinter.do(f"mode {LOOK}")
    assert booth.status("edge.suppressed_by") == ["hold", "look"]
    hinter.process.signal(signal.SIGKILL)
    hinter.process.wait()
    booth.wait_status("holds", {"cursor": 0, "edge-scroll": 0})
    assert booth.status("edge.suppressed_by") == [] and booth.status("cursor.look") == "hidden"
    assert not edge_is_exempt(game)
    assert game.touch("tap 400 300").buttons() == click(400, 300)


@pytest.mark.parametrize("line, code", [("mode 6", INVALID_MODE), ("exempt 0 0 0 9", INVALID_SIZE)])
def test_a_bad_request_ends_only_that_client(rig, game, line, code):
    hinter = Hinter(rig, game)
    hinter.do("hold-cursor", line)
    assert hinter.wait_for("error").code == code
    game.booth.wait_status("holds.cursor", 0)
    assert game.touch("tap 400 300").buttons() == click(400, 300)


def test_tapbooth_ends_cleanly_while_hints_are_held(rig, game):
    Hinter(rig, game).do("hold-cursor", RIGHT_EDGE, f"mode {LOOK}")
    game.booth.do("hold cursor", "subscribe", "quit")
    assert game.booth.process.wait() == 0
