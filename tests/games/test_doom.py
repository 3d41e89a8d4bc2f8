"""Chocolate Doom with Freedoom, by fingers alone. The demo that it records says what it did."""

import struct
from collections import namedtuple

import pytest

from sight import changes, differs, look, part, start

Tic = namedtuple("Tic", "forward side turn_degrees fires")
DEMO_HEADER_BYTES = 13
STATUS_BAR, SKY_AND_WALLS = (300, 690, 680, 100), (300, 50, 680, 300)


def start_doom(rig, *options):
    config = rig.write("doom.cfg", "mouse_acceleration 1\nshow_endoom 0\n")
    game = "chocolate-doom", "-nosound", "-nogui", "-iwad", "freedoom1.wad", "-extraconfig", config
    booth = start(rig, "chocolate-doom", *game, *options)
    booth.wait_frames(10)
    return booth


def record(rig):
    booth = start_doom(rig, "-warp", 1, 1, "-nomonsters", "-longtics", "-record", "demo")
    booth.wait_status("pointer.constraint", "locked")
    booth.wait_frames(70)  # the opening wipe reads no input
    return booth


def finish(rig, booth):
    booth.wait_frames(10)
    booth.ask("key q")  # which ends the recording, and the game
    booth.process.wait()
    tics = struct.iter_unpack("<bbhB", (rig.folder / "demo.lmp").read_bytes()[DEMO_HEADER_BYTES:-1])
    return [Tic(ahead, side, -turn * 360 / 65536, keys & 1) for ahead, side, turn, keys in tics]


@pytest.mark.slow
def test_through_the_menus_into_a_level(rig):
    booth = start_doom(rig)
    menu = 400, 250, 500, 400
    changes(booth, "tap %d %d" % booth.control_centre("escape"), menu, 0.1)
    for _ in "New Game", "the episode":
        changes(booth, "tap %d %d" % booth.control_centre("jump"), menu, 0.1)
    changes(booth, "drag 200 400 200 330", (300, 200, 150, 400), 0.02)  # an easier skill
    booth.press("jump")
    booth.wait_status("pointer.constraint", "locked")
    booth.wait_frames(70)

    # Unlike the title's demo, a level stands still until a finger turns it.
    level = part(look(booth), *SKY_AND_WALLS)
    booth.wait_frames(20)
    assert differs(level, part(look(booth), *SKY_AND_WALLS)).mean() < 0.1
    changes(booth, "drag 700 200 1200 200", SKY_AND_WALLS, 0.3)


def test_walking_turning_and_firing_at_once(rig):
    booth = record(rig)
    x, y = booth.control_centre("fire")
    booth.do(f"touch down 1 200 600 down 2 {x} {y}", "touch move 1 200 540")
    for step in range(1, 11):
        booth.do(f"touch move 2 {x - 20 * step} {y}")
        booth.wait_frames(2)
    booth.do("touch up 2")
    booth.wait_frames(10)
    booth.do("touch up 1")
    tics = finish(rig, booth)

    assert sum(tic.forward > 0 and tic.turn_degrees < 0 and tic.fires for tic in tics) >= 5
    last_shot = max(index for index, tic in enumerate(tics) if tic.fires)
    assert tics[last_shot + 1].forward > 0
    assert tics[-1] == (0, 0, 0, 0)


@pytest.mark.parametrize("swipe_ms", [150, 1500])
def test_a_swipe_across_the_screen_turns_half_way_round(rig, swipe_ms):
    booth = record(rig)
    booth.do(f"drag 1279 200 0 200 {swipe_ms}")
    assert sum(tic.turn_degrees for tic in finish(rig, booth)) == pytest.approx(-180, rel=0.05)


def test_lifting_and_landing_again_turns_nothing(rig):
    booth = record(rig)
    booth.do("drag 700 200 828 200", "tap 1250 300", "long-press 660 100", "tap 900 250")
    turns = [tic.turn_degrees for tic in finish(rig, booth)]
    assert min(turns) == 0 and sum(turns) == pytest.approx(18, abs=0.1)
