"""Strategy games, each with the profile that tapbooth picks for it."""

from catalogue import open_map
from fingers import causes, pans, quits, reads_tip, types, wait_for_file
from sight import changes, wait_for_colour


def test_bos_wars(rig):
    menu = 520, 260, 250, 280
    booth = open_map(rig, "boswars")
    changes(booth, "tap 207 428", (1090, 325, 170, 130), 0.1)  # an engineer, and its orders
    reads_tip(booth, 1110, 345, (1110, 300, 40, 14))
    with causes(booth, (335, 415, 30, 35), 0.08):
        booth.do("long-press 350 435")
    pans(booth, (260, 240, 120, 120), -160, -120)

    changes(booth, "tap 1190 8", menu, 0.2)  # Menu
    changes(booth, "tap 640 309", menu, 0.03)  # Save
    booth.do("tap 720 303")
    types(booth, "12")
    changes(booth, "tap 580 515", menu, 0.03)
    wait_for_file(rig.folder, "*12.sav.gz")
    for y in 453, 418:  # End Game, Exit Bos Wars
        changes(booth, f"tap 640 {y}", menu, 0.03)
    quits(booth, 640, 343)


def test_lgeneral(rig):
    booth = open_map(rig, "lgeneral")
    reads_tip(booth, 1143, 478, (470, 15, 280, 35))
    changes(booth, "tap 925 440", (400, 150, 200, 200), 0.3)  # a gun, and where it can go
    changes(booth, "tap 745 545", (725, 515, 45, 45), 0.15)
    changes(booth, "tap 1143 478", (1075, 370, 40, 400), 0.3)  # Save Game
    changes(booth, "tap 1093 392", (470, 55, 280, 35), 0.3)
    types(booth, "glass\n")
    assert b"glass" in wait_for_file(rig.folder, "lg_save_0").read_bytes()
    pans(booth, (540, 410, 130, 100), -160, -120)
    changes(booth, "tap 1143 768", (480, 350, 260, 100), 0.5)  # Quit Game
    quits(booth, 677, 425)


def test_globulation(rig):
    menu, gold = (450, 255, 60, 20), (161, 142, 85)
    booth = open_map(rig, "glob2")
    reads_tip(booth, 1010, 310, (980, 690, 150, 90), 0.03)
    changes(booth, "tap 1010 250", (975, 220, 80, 65), 0.05)  # a swarm
    booth.do("tap 700 560", "long-press 400 700")  # builds it, and drops the tool
    pans(booth, (460, 320, 140, 140), -160, -120)

    booth.do("tap 940 22")
    wait_for_colour(booth, menu, gold)
    changes(booth, "tap 640 265", menu, 0.5)  # Save game
    types(booth, "xy")
    booth.do("tap 583 540")
    wait_for_file(rig.folder, "A_big_pondxy.game")
    booth.do("tap 940 22")
    wait_for_colour(booth, menu, gold)
    booth.do("tap 640 532")  # Quit the game
    wait_for_colour(booth, (470, 755, 60, 20), gold)
    booth.do("tap 640 765")
    wait_for_colour(booth, (690, 655, 60, 20), gold)
    quits(booth, 850, 665)


def test_freeciv(rig):
    options = 460, 140, 360, 500
    booth = open_map(rig, "freeciv")
    reads_tip(booth, 625, 705, (610, 648, 140, 24))
    changes(booth, "tap 625 705", (960, 620, 200, 120), 0.02)  # Sentry, and the next unit is up
    pans(booth, (750, 250, 130, 80), -160, 120, at=(640, 300), within_px=80)
    changes(booth, "tap 135 28", options, 0.5)
    changes(booth, "tap 640 438", options, 0.5)  # Save Game
    wait_for_file(rig.runtime_dir, "*manual.sav.xz")
    changes(booth, "tap 135 28", options, 0.5)
    quits(booth, 640, 587)
