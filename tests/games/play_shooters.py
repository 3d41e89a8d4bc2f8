"""More shooters. Each game's own record of the player says what the thumbs did."""

import re
import struct

import pytest

from catalogue import launch
from harness import wait_until
from sight import LOADING_S

FULL_SWIPE = "drag 1279 200 0 200"


def walk_and_fire(booth):
    x, y = booth.control_centre("fire")
    booth.do(f"touch down 1 200 600 down 2 {x} {y}", "touch move 1 200 540")
    booth.wait_frames(20)
    booth.do("touch up 1 up 2", "wait idle")


@pytest.mark.parametrize("swipe_ms", [150, 1500])
def test_dsda_doom(rig, swipe_ms):
    game = ("dsda-doom", "-iwad", "/usr/share/games/doom/freedoom2.wad", "-nosound", "-vidmode",
            "sw", "-complevel", 2, "-warp", 1, "-skill", 1, "-nomonsters", "-longtics",
            "-record", "demo")
    booth = launch(rig, *game, flags=["--touch"])
    booth.wait_status("pointer.constraint", "locked")
    booth.wait_frames(100)  # the opening wipe reads no input
    booth.do(f"{FULL_SWIPE} {swipe_ms}")
    walk_and_fire(booth)
    booth.control.send("quit")
    booth.process.wait()
    tics = []
    demo = next(rig.folder.rglob("demo*.lmp")).read_bytes()[13:]
    while demo[0] != 0x80:
        tics.append(struct.unpack_from("<bbhB", demo))
        demo = demo[5:]
    assert sum(turn for _, _, turn, _ in tics) * 360 / 65536 == pytest.approx(180, rel=0.05)
    assert sum(ahead > 0 and buttons & 1 for ahead, _, _, buttons in tics) >= 3


def test_openarena(rig):
    def place():
        """x, y and the heading in degrees, which its console prints."""
        def printed():
            return re.findall(r"\((-?\d+) (-?\d+) -?\d+\) : (-?\d+)", booth.process.output)

        count = len(printed())
        booth.wait_frames(5)
        booth.do("key F9")
        return tuple(map(int, wait_until(lambda: printed()[count:], "viewpos")[-1]))

    cheap = "r_mode 3", "r_fullscreen 0", "r_vertexLight 1", "r_picmip 3", "com_maxfps 30"
    offline = "net_enabled 0", "cl_motd 0", "s_initsound 0", "bot_enable 0"
    words = " ".join(f"+set {each}" for each in (*cheap, *offline)).split()
    booth = launch(rig, "openarena", *words, "+bind", "F9", "viewpos", "+map", "oa_dm1",
                   flags=["--touch"])
    wait_until(lambda: "entered the game" in booth.process.output, "the level", LOADING_S)
    booth.wait_status("pointer.constraint", "locked")
    booth.wait_frames(30)
    x, y, heading = place()
    walk_and_fire(booth)  # first, since the player may start with a wall behind
    assert place()[:2] != pytest.approx((x, y), abs=10)
    booth.do(FULL_SWIPE)
    assert (place()[2] - heading) % 360 == pytest.approx(180, rel=0.05)
