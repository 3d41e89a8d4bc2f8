"""Cards and puzzles, in native GTK windows."""

from catalogue import launch
from fingers import causes, quits, reads_tip, types, wait_for_file
from harness import wait_until
from sight import colour_of, look, part, share, wait_for_colour

GTK = {"GSETTINGS_BACKEND": "memory", "NO_AT_BRIDGE": "1"}
WHITE = 255, 255, 255
MENU_PAUSE = "sleep 600"  # GTK takes no choice in a menu's first half second


def test_aisleriot(rig):
    def has_card(cell):
        return share(part(look(booth), 25 + 153 * cell, 80, 110, 170), WHITE) > 0.2

    booth = launch(rig, "sol", "--variation=freecell", env=GTK)
    wait_until(lambda: share(part(look(booth), 0, 280, 1280, 300), WHITE) > 0.3, "the deal")
    assert booth.status("match.profile") == "cards" and not has_card(0)
    booth.do("drag 80 600 80 170")
    wait_until(lambda: has_card(0), "the card in its cell")
    reads_tip(booth, 168, 46, (100, 78, 130, 24))
    booth.do("tap 168 46")  # Undo
    wait_until(lambda: not has_card(0), "the card to go back")
    with causes(booth, (0, 100, 220, 60), 0.3):
        booth.do("tap 28 12")  # Game
    booth.do(MENU_PAUSE)
    quits(booth, 50, 163)


def test_net(rig):
    def points_up(x):
        return max(colour_of(booth, (x - 2, 55, 4, 15))) < 60

    booth = launch(rig, "sgt-net", "5x5#1", env=GTK)
    wait_for_colour(booth, (345, 100, 30, 30), (0, 0, 255))
    assert booth.status("match.profile") == "desktop" and not points_up(359)
    booth.do("tap 360 110")
    wait_until(lambda: points_up(359), "a turn to the left")
    booth.do("long-press 500 110")
    wait_until(lambda: points_up(499), "a turn to the right")

    def choose_from_menu():
        booth.do("tap 28 12")
        wait_for_colour(booth, (100, 230, 40, 160), WHITE)
        booth.do(MENU_PAUSE)

    choose_from_menu()
    booth.do("tap 50 186")  # Save
    wait_for_colour(booth, (400, 400, 600, 300), WHITE)
    types(booth, "glass\n")
    assert "NSTATES :1:3" in wait_for_file(rig.folder, "glass").read_text()
    wait_for_colour(booth, (345, 100, 30, 30), (0, 0, 255))
    choose_from_menu()
    quits(booth, 50, 406)
