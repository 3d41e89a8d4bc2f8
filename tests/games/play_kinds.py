"""Games that tapbooth is not told of. Each is set up by fingers, played until it has recorded
something, and started again."""

import cmath
import gzip
import random
import re
import struct
import time

import numpy
import pytest

from catalogue import launch, open_map
from fingers import causes, types, wait_for_file
from harness import wait_until
from harness.menu import choose
from sight import (
    LOADING_S, changes, colour_of, differs, locate, look, part, settled, share,
    wait_for_colour,
)

WHITE = 255, 255, 255


def set_up(rig, kind, *game):
    """One swipe and three taps."""
    booth = launch(rig, *game, known=False, flags=["--touch"])
    booth.wait_frames(1)
    began = time.monotonic()
    choose(booth, "menu-kind", f"kind-{kind}", "menu-close")
    booth.wait_status("profile", kind)
    print(f"set up in {time.monotonic() - began:.1f} s")
    return booth


def is_still_set_up(rig, booth, kind, *game):
    if booth.process.running:
        booth.control.send("quit")
        booth.process.wait()
    launch(rig, *game, known=False, flags=["--touch"]).wait_status("profile", kind)


def rests_then_drags(booth, x, y, to_x, to_y):
    booth.do(f"touch down 1 {x} {y}", f"touch after 750 move 1 {to_x} {y - 60}",
             f"touch after 100 move 1 {to_x} {to_y}", "touch after 100 up 1", "wait idle")


def test_a_shooter(rig):
    game = ("dsda-doom", "-iwad", "/usr/share/games/doom/freedoom2.wad", "-nosound", "-vidmode",
            "sw", "-complevel", 2, "-warp", 1, "-skill", 1, "-nomonsters", "-longtics",
            "-record", "demo")
    booth = set_up(rig, "shooter", *game)
    booth.wait_status("pointer.constraint", "locked")
    booth.wait_frames(100)  # the opening wipe reads no input
    x, y = booth.control_centre("fire")
    booth.do("drag 1100 250 700 250")
    booth.do(f"touch down 1 200 600 down 2 {x} {y}", "touch move 1 200 540")
    booth.wait_frames(20)
    booth.do("touch up 1 up 2", "wait idle")
    booth.control.send("quit")
    booth.process.wait()
    demo = wait_for_file(rig.folder, "demo*.lmp").read_bytes()[13:]
    tics = [struct.unpack_from("<bbhB", demo, at) for at in range(0, demo.index(b"\x80\x50"), 5)]
    assert sum(turn for _, _, turn, _ in tics) * 360 / 65536 > 10
    assert sum(ahead > 0 and buttons & 1 for ahead, _, _, buttons in tics) >= 3
    is_still_set_up(rig, booth, "shooter", *game)


def test_enigma(rig):
    """Rolls the marble at closed stones until all pairs are open, which solves the level."""
    stones = [(608, 186), (1056, 186), (800, 346), (864, 346), (608, 506), (1056, 506)]
    roll_per_swipe = 1.8

    def is_closed(picture, x, y):
        red, _, blue = part(picture, x - 24, y - 24, 48, 48).transpose(2, 0, 1)
        return (blue > red + 60).mean() > 0.68

    def marble():
        is_black = look(booth).max(axis=2) < 14
        for x, y in stones:
            part(is_black, x - 33, y - 28, 66, 56)[:] = False
        rows, columns = part(is_black, 70, 60, 1140, 570).nonzero()
        return numpy.array((numpy.median(columns) + 70, numpy.median(rows) + 60))

    def roll(by_px):
        way = numpy.clip(by_px / roll_per_swipe, -350, 350)
        booth.do(f"drag 640 400 {640 + way[0]:.0f} {400 + way[1]:.0f} 200", "sleep 1100")

    booth = set_up(rig, "marble", "enigma")
    wait_until(lambda: share(part(look(booth), 520, 280, 240, 36), (0, 0, 0)) > 0.7, "its menu")
    changes(booth, "tap 640 298", (80, 80, 1100, 600), 0.4)  # Start Game
    booth.do("tap 400 120")  # Oxyd Stones 1
    wait_until(lambda: all(is_closed(look(booth), *stone) for stone in stones), "the level")
    booth.wait_status("mode", "look")
    assert not list(rig.folder.rglob("enigma.score"))
    start = marble()
    roll(numpy.array((200, 0)))
    assert marble() - start == pytest.approx((200, 0), abs=80)

    chance = random.Random(1)
    for turn in range(120):
        picture = look(booth)
        closed = [stone for stone in stones if is_closed(picture, *stone)]
        if not closed or "Oxyd Stones 2" in booth.status("game.title"):
            break
        if turn % 3 == 2:  # another stone may be in the way, so it goes round by an open place
            roll(numpy.array(chance.choice([(830, 170), (830, 530), (640, 346)])) - marble())
        way = chance.choice(closed) - marble()
        roll(way * (1 + 70 / numpy.hypot(*way)))
    wait_until(lambda: "Oxyd Stones 2" in booth.status("game.title"), "the next level")
    wait_for_file(rig.folder, "enigma.score")
    is_still_set_up(rig, booth, "marble", "enigma")


def test_fish_fillets(rig):
    booth = set_up(rig, "action", "fillets")
    wait_until(lambda: colour_of(booth, (200, 300, 200, 200))[0] > 100, "its map")
    booth.do("tap 640 200")
    wait_until(lambda: colour_of(booth, (400, 10, 100, 40))[0] < 20, "the first room")
    booth.do("sleep 3000")  # things fall, and nothing moves meanwhile
    with causes(booth, (480, 385, 80, 30), 0.3):
        booth.do("touch down 1 560 400")  # the fish swims there while the button is held
    booth.do("touch up 1")
    choose(booth, "menu-keyboard", "keyboard-more", "key-F2", "keyboard-close")
    assert re.search(r"saved_moves = '\w{4,}'", wait_for_file(rig.folder, "start.lua").read_text())
    is_still_set_up(rig, booth, "action", "fillets")


def test_pysolfc(rig):
    game = "pysolfc", "--nosound", "--game=FreeCell", "--deal=ms1"
    booth = set_up(rig, "cards", *game)
    wait_until(lambda: "dialog-close" in str(booth.do("controls")), "its welcome")
    wait_for_colour(booth, (420, 480, 100, 30), (217, 215, 209))
    with causes(booth, (420, 480, 100, 30), 0.9):
        booth.press("dialog-close")
    settled(booth, frames=0)
    rests_then_drags(booth, 92, 350, 54, 135)
    wait_until(lambda: share(part(look(booth), 24, 94, 60, 84), WHITE) > 0.5, "it to be in a cell")
    with causes(booth, (500, 420, 200, 40), 0.5):
        booth.do("tap 143 51")  # Save
    types(booth, "\n")
    assert b"PySol" in wait_for_file(rig.folder, "*.pso").read_bytes()
    is_still_set_up(rig, booth, "cards", *game)


def test_kpatience(rig):
    def choose_from_menu(x, y):
        with causes(booth, (x, 100, 100, 100), 0.3):
            booth.do(f"tap {x} 8")
        beside = part(look(booth), 520, 30, 200, 20)
        booth.do("sleep 600")  # in which a pointer parked on the first item would open its submenu
        assert not differs(beside, part(look(booth), 520, 30, 200, 20)).any()
        booth.do(f"tap {x + 40} {y}")
        wait_until(lambda: "dialog-close" in str(booth.do("controls")), "the dialog's bar")

    game = "dbus-run-session", "kpat"
    booth = set_up(rig, "cards", *game)
    wait_until(lambda: min(colour_of(booth, (1050, 250, 170, 20))) > 150, "its games")
    booth.do("tap 1140 210")  # Freecell
    wait_until(lambda: share(part(look(booth), 190, 620, 90, 60), WHITE) > 0.2, "the deal")
    settled(booth, frames=0)
    with causes(booth, (200, 90, 70, 100), 0.5):
        rests_then_drags(booth, 236, 620, 236, 140)
    choose_from_menu(174, 321)  # the list of shortcuts
    wait_for_colour(booth, (760, 300, 140, 200), (251, 251, 251))
    changes(booth, "pan 640 450 640 300", (380, 220, 200, 360), 0.05)
    with causes(booth, (760, 170, 140, 40), 0.5):
        booth.press("dialog-close")
    choose_from_menu(28, 165)  # Save As
    types(booth, "glass\n")
    assert "<move " in wait_for_file(rig.folder, "glass*").read_text()
    is_still_set_up(rig, booth, "cards", *game)


def test_drascula(rig):
    def is_in_the_inn():
        return colour_of(booth, (450, 470, 100, 60)) == pytest.approx((139, 95, 48), abs=16)

    def skip():
        booth.press("escape")
        booth.do("wait idle", "sleep 700")
        return is_in_the_inn()

    booth = set_up(rig, "adventure", "drascula")
    wait_until(lambda: min(colour_of(booth, (420, 470, 100, 20))) > 150, "its note on music")
    booth.do("tap 640 477")
    wait_until(skip, "the inn", LOADING_S)
    assert all(skip() for _ in range(3))  # Esc twice would have quit
    booth.do("pinch 640 400 100 200")
    assert booth.status("picture.height") == pytest.approx(1600, rel=0.06)
    booth.do("pinch 640 400 300 100")
    with causes(booth, (450, 400, 50, 200), 0.9):
        booth.press("game-menu")
    changes(booth, "tap 640 371", (900, 400, 200, 200), 0.9)  # Save
    changes(booth, "tap 280 170", (400, 350, 480, 100), 0.1)  # New Save
    types(booth, "glass\n")
    assert b"glass" in gzip.decompress(wait_for_file(rig.folder, "drascula.001").read_bytes())
    is_still_set_up(rig, booth, "adventure", "drascula")


def test_supertux(rig):
    level = "/usr/share/games/supertux2/levels/world1/welcome_antarctica.stl"
    game = "supertux2", "--renderer", "sdl", level, "--record-demo", "demo"
    booth = set_up(rig, "platformer", *game)

    def begin():
        booth.press("jump")
        return colour_of(booth, (400, 620, 400, 100))[2] > 200

    wait_until(begin, "the level", LOADING_S)
    (x, y), (jump_x, jump_y) = booth.control_centre("arrows"), booth.control_centre("jump")
    with causes(booth, (900, 350, 300, 160), 0.3):
        booth.do(f"touch down 1 {x + 80} {y} down 2 {jump_x} {jump_y}")
    booth.do("touch up 1 up 2", "wait idle")
    booth.control.send("quit")
    booth.process.wait()
    demo = (rig.folder / "demo").read_bytes()[len("random_seed=") + 11:]
    frames = list(struct.iter_unpack("6?", demo[:len(demo) // 6 * 6]))
    assert sum(right and jump for _, right, _, _, jump, _ in frames) > 10
    is_still_set_up(rig, booth, "platformer", *game)


def test_a_twist_turns_megaglests_camera(rig):
    booth = open_map(rig, "megaglest")
    booth.do("set pacing.slowest_fps 0.5")  # with no GPU it draws as few as three frames a second
    choose(booth, "menu-settings", "settings-gestures", "setting-bind.twist_right", "value-key",
           "key-d", "menu-close")
    types(booth, "f")  # frees its camera
    castle = part(look(booth), 590, 270, 200, 230)
    booth.do("touch down 1 500 350 down 2 780 350")
    for step in range(1, 13):
        arm = cmath.rect(140, step * cmath.pi / 24)
        booth.do(f"touch after 60 move 1 {640 - arm.real:.0f} {350 - arm.imag:.0f} "
                 f"move 2 {640 + arm.real:.0f} {350 + arm.imag:.0f}")
    booth.do("touch after 60 up 1 up 2", "wait idle 20000")
    # A camera that had only slid would still show it, or nothing but the dark.
    assert locate(castle, look(booth)) is None and share(look(booth), (0, 0, 0)) < 0.8
