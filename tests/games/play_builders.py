"""Games of building, each with the profile that tapbooth picks for it."""

from catalogue import open_map, tap_on_sight
from fingers import causes, pans, quits, reads_tip, types, wait_for_file, zooms
from harness.menu import choose
from sight import changes, wait_for_colour


def test_lincity(rig):
    main_menu = (1110, 575, 50, 30), (28, 28, 191)
    booth = open_map(rig, "lincity-ng")
    changes(booth, "tap 640 300", (1080, 560, 190, 170), 0.8)  # a farm, and its report
    changes(booth, "tap 24 70", (50, 50, 290, 40), 0.5)  # the houses
    booth.do("tap 70 70")
    changes(booth, "tap 900 110", (850, 60, 100, 80), 0.3)
    booth.do("long-press 640 300")  # drops the tool
    pans(booth, (520, 230, 120, 100), -160, 120)
    zooms(booth, (360, 350, 120, 100), 1.5)
    booth.do("tap 18 762")
    tap_on_sight(booth, 1020, 505, *main_menu)  # Save
    tap_on_sight(booth, 400, 298, (620, 300, 40, 250), (0, 0, 185))
    booth.do("tap 970 703")
    wait_for_file(rig.folder, "1_Y*.gz")
    wait_for_colour(booth, *main_menu)
    quits(booth, 1020, 757)


def test_a_quick_pan_moves_lincitys_map_the_whole_way(rig):
    booth = open_map(rig, "lincity-ng")
    pans(booth, (520, 230, 120, 100), 200, 0, within_px=10, duration_ms=300)


def test_opencity(rig):
    ring, sky = (590, 350, 100, 100), (0, 0, 200, 60)
    booth = open_map(rig, "opencity")
    changes(booth, "long-press 640 400", ring, 0.3)
    changes(booth, "tap 638 440", ring, 0.3)  # roads
    with causes(booth, (555, 776, 60, 14), 0.02):  # the money
        changes(booth, "drag 200 500 450 500 900", (220, 498, 210, 16), 0.5)
    pans(booth, (160, 490, 100, 36), 310, 0, at=(540, 500), within_px=10)  # the road's end
    with causes(booth, sky, 0.8):
        choose(booth, "menu-escape")
    changes(booth, "tap 835 340", sky, 0.8)  # Save
    wait_for_file(rig.folder, "opencity.save")
    with causes(booth, sky, 0.8):
        choose(booth, "menu-escape")
    quits(booth, 1195, 712)


def test_widelands(rig):
    booth = open_map(rig, "widelands")
    changes(booth, "tap 610 365", (320, 100, 170, 400), 0.3)  # the headquarters
    changes(booth, "long-press 400 75", (320, 100, 170, 400), 0.3)  # closes its window
    reads_tip(booth, 540, 783, (545, 758, 70, 16))
    pans(booth, (560, 310, 100, 100), 160, 120)
    zooms(booth, (720, 430, 100, 100), 1.5)
    changes(booth, "tap 485 783", (480, 620, 220, 100), 0.3)
    changes(booth, "tap 570 670", (100, 100, 600, 400), 0.4)  # Save Game
    types(booth, "glass\n")
    wait_for_file(rig.folder, "glass.wgf")


def test_simutrans(rig):
    booth = open_map(rig, "simutrans")
    types(booth, "p")  # pauses, before night changes the colours
    pans(booth, (600, 350, 120, 100), -160, -120)
    zooms(booth, (440, 230, 120, 100), 1.5)
