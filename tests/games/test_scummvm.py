"""Beneath a Steel Sky, by fingers alone."""

from harness import wait_until
from sight import LOADING_S, changes, differs, look, part, share, start

INVENTORY, INVENTORY_BROWN = (500, 10, 400, 60), (24, 8, 8)
LEFT_OF_WALKWAY = (370, 150, 70, 180)
SPEECH, HAND = (480, 110, 500, 40), (700, 500, 50, 50)


def controls(booth):
    listed = booth.do("controls")["controls"]
    return {each["name"]: (each["x"] + 20, each["y"] + 20) for each in listed}


def test_skip_the_intro_walk_look_take_an_item_and_save(rig):
    data = "--path=/usr/share/scummvm/beneath-a-steel-sky"
    booth = start(rig, "scummvm", "scummvm", data, "--auto-detect", "--gfx-mode=surface")

    def open_inventory():
        booth.ask("tap 640 10")
        return share(part(look(booth), *INVENTORY), INVENTORY_BROWN) > 0.9

    # It opens its window anew while it starts, and a tap then is refused.
    skip = "tap %d %d" % wait_until(lambda: controls(booth).get("escape"), "the controls")
    wait_until(lambda: booth.ask(skip)["ok"] and open_inventory(), "the first room", LOADING_S)
    booth.do("tap 640 600")
    wait_until(lambda: share(part(look(booth), *INVENTORY), INVENTORY_BROWN) < 0.5, "it to close")
    changes(booth, "tap 400 340", LEFT_OF_WALKWAY, 0.3)

    wait_until(open_inventory, "the inventory")
    silent = part(look(booth), *SPEECH)
    changes(booth, "tap 235 50", SPEECH, 0.15)
    # The game takes no click while he speaks, which is for about as long as a long press.
    wait_until(lambda: differs(silent, part(look(booth), *SPEECH)).mean() < 0.02, "him to finish")
    booth.do("long-press 235 50")
    changes(booth, "tap 690 490", HAND, 0.6)

    changes(booth, "tap %d %d" % booth.control_centre("f5"), (900, 200, 200, 400), 0.5)
    changes(booth, "tap 536 222", (820, 100, 130, 500), 0.5)
    booth.press("keyboard", "key-a", "key-Return")
    wait_until(lambda: list(rig.folder.rglob("SKY-VM.001")), "the saved game")
