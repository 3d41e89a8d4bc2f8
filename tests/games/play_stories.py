"""An adventure, a dungeon, and penguins."""

import gzip

import numpy
import pytest

from catalogue import launch, open_map
from fingers import causes, pans, quits, reads_tip, types, wait_for_file
from harness import wait_until
from harness.menu import choose
from sight import LOADING_S, changes, colour_of, differs, look, part, wait_for_colour


def test_amazon_queen(rig):
    def skip():
        booth.ask("tap 1240 322")  # Skip; refused while it opens its window anew
        return colour_of(booth, (980, 660, 170, 120)) == pytest.approx((104, 111, 136), abs=4) \
            and colour_of(booth, (560, 100, 500, 300)) == pytest.approx((100, 54, 60), abs=8)

    data = "--path=/usr/share/scummvm/flight-of-the-amazon-queen"
    booth = launch(rig, "scummvm", data, "--auto-detect", "--gfx-mode=surface", flags=["--touch"])
    wait_until(skip, "the first room", LOADING_S)
    changes(booth, "tap 800 540", (335, 300, 60, 180), 0.3)  # Joe leaves his place
    reads_tip(booth, 460, 280, (470, 602, 340, 30))
    booth.press("f5")
    wait_for_colour(booth, (560, 100, 500, 300), (198, 209, 216))
    booth.do("tap 700 55", "tap 320 285")  # the first line, and Make Entry
    types(booth, "glass\n")
    assert b"glass" in gzip.decompress(wait_for_file(rig.folder, "queen.s00").read_bytes())


def test_crawl(rig):
    def caption_width_px():
        """The title's picture is a random one, and the caption stands under it."""
        rows, columns = (~differs(look(booth), numpy.array((162, 162, 162)))).nonzero()
        return len(rows) and numpy.ptp(columns[rows > rows.max() - 12])

    hero = "-name", "Glass", "-species", "Minotaur", "-background", "Berserker", "-seed", 1
    booth = launch(rig, "crawl-tiles", *hero)
    wait_until(lambda: 360 < caption_width_px() < 375, "Loading complete", LOADING_S)
    changes(booth, "tap 640 400", (440, 200, 400, 400), 0.1)
    wait_until(lambda: part(look(booth), 380, 365, 200, 20).max() > 150, "their list")
    booth.do("tap 500 375")  # a hand axe
    wait_until(lambda: colour_of(booth, (1040, 42, 200, 10))[1] > 200, "the health bar", LOADING_S)
    changes(booth, "tap 386 400", (1075, 164, 100, 16), 0.01)  # two steps, which the clock counts
    reads_tip(booth, 878, 622, (865, 645, 240, 70), 0.05)
    text = 270, 60, 700, 200
    changes(booth, "long-press 878 622", text, 0.05)
    with causes(booth, text, 0.05):
        booth.do("touch down 1 400 300 down 2 480 300", "touch after 80 up 1 up 2")
    choose(booth, "menu-keyboard", "key-Control_L")
    with causes(booth, (100, 80, 1080, 380), 0.01):
        booth.press("key-s")  # saves, and goes to the title
    wait_for_file(rig.folder, "Glass.cs")
    wait_until(lambda: part(look(booth), 560, 300, 270, 16).max() > 150, "the saved game's line")
    quits(booth, *booth.control_centre("key-Escape"))


def test_pingus(rig):
    booth = open_map(rig, "pingus")
    changes(booth, "tap 20 360", (2, 345, 58, 34), 0.3)  # another skill
    pans(booth, (560, 240, 560, 160), -160, -120, at=(640, 450))  # two ledges, as all look alike
    booth.do("double-tap 1255 770")  # Armageddon
    wait_for_colour(booth, (400, 380, 100, 100), (33, 92, 45))
    quits(booth, 395, 645)  # Give up
