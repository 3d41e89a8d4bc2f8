"""OpenTTD, on the map that seed 1 makes."""

import pytest

from harness import wait_equal, wait_until
from sight import LOADING_S, differs, green_share, locate, look, part, share, start

WINDOW_GREY, MESSAGE_RED = (131, 133, 131), (220, 0, 0)
FINANCES, SAVE, LANDSCAPING, DYNAMITE = "490 10", "375 10", "899 10", "903 87"
TOWNS, TOWN_DIRECTORY, TIP_YELLOW = "421 10", "440 32", (252, 248, 128)
COAST, STATUS_BAR = (880, 540, 128, 128), (400, 790, 500, 8)


@pytest.fixture
def booth(rig):
    game = "openttd", "-v", "sdl", "-s", "null", "-m", "null", "-x", "-g", "-G", 1
    booth = start(rig, "openttd", *game)
    booth.do("set overlay.place over")  # so that the screen's pixels are the game's

    def shows_the_map():
        picture = look(booth)
        return green_share(picture) > 0.3 and share(part(picture, *STATUS_BAR), WINDOW_GREY) > 0.5

    wait_until(shows_the_map, "the map", LOADING_S)
    booth.wait_frames(5)
    return booth


def wait_for_window(booth, shown):
    wait_equal(lambda: bool(share(look(booth), WINDOW_GREY) > 0.03), shown)


def test_one_tap_opens_a_toolbar_window(booth):
    wait_for_window(booth, False)
    booth.do(f"tap {FINANCES}")
    wait_until(lambda: share(part(look(booth), 100, 40, 300, 280), WINDOW_GREY) > 0.8, "finances")


def test_the_map_follows_a_pan(booth):
    coast = part(look(booth), *COAST)
    booth.do("pan 740 420 540 300 600")  # too slow to glide on
    wait_equal(lambda: locate(coast, look(booth)), pytest.approx((680, 420), abs=2))


def test_a_tap_that_slips_off_its_button_opens_the_window(booth):
    booth.do(f"touch after 0 down 1 {FINANCES}", "touch after 60 move 1 490 45",
             "touch after 10 up 1")
    wait_until(lambda: share(part(look(booth), 100, 40, 300, 280), WINDOW_GREY) > 0.8, "finances")


def test_a_pinch_zooms_about_the_fingers(booth):
    coast = part(look(booth), *COAST)
    booth.do("pinch 880 540 200 320")
    doubled = coast.repeat(2, axis=0).repeat(2, axis=1)
    wait_equal(lambda: locate(doubled, look(booth)), pytest.approx((880, 540), abs=4))
    booth.do("pinch 880 540 320 200")
    wait_equal(lambda: locate(coast, look(booth)), pytest.approx((880, 540), abs=4))


def test_three_fingers_scroll_a_list(booth):
    def first_names():
        return part(look(booth), 10, 50, 60, 60)

    booth.do(f"tap {TOWNS}")
    booth.wait_frames(3)
    booth.do(f"tap {TOWN_DIRECTORY}")
    wait_until(lambda: green_share(first_names()) < 0.05, "the list")
    before, coast = first_names(), part(look(booth), *COAST)
    booth.do("touch down 1 60 180 down 2 130 180 down 3 200 180",
             "touch move 1 60 40 move 2 130 40 move 3 200 40", "touch up 1 up 2 up 3")
    wait_until(lambda: differs(before, first_names()).mean() > 0.1, "other names")
    assert green_share(first_names()) < 0.05
    assert locate(coast, look(booth)) == COAST[:2]


def test_the_finger_left_of_two_reads_a_toolbar_tip_and_opens_nothing(booth):
    booth.do("touch down 1 600 300 down 2 700 300", "touch up 2", f"touch move 1 {FINANCES}")
    wait_until(lambda: share(part(look(booth), 400, 34, 180, 12), TIP_YELLOW) > 0.3, "the tip")
    booth.do("touch up 1", "wait idle")
    assert booth.ask("stats")["presses"] == 0


def test_a_latched_shift_prices_one_job(booth):
    def money():
        return part(look(booth), 860, 789, 100, 10)

    booth.do(f"tap {LANDSCAPING}")
    booth.wait_frames(3)
    booth.do(f"tap {DYNAMITE}")
    rich = money()
    booth.press("shift")
    booth.do("tap 700 720")
    wait_until(lambda: share(look(booth), MESSAGE_RED) > 0.004, "the estimate")
    booth.wait_status("keys", [])
    assert not differs(rich, money()).any()

    booth.do("tap 500 700")
    wait_until(lambda: differs(rich, money()).any(), "the bill")


def test_escape_closes_a_window_and_the_keyboard_names_a_saved_game(rig, booth):
    booth.do(f"tap {SAVE}")
    wait_for_window(booth, True)
    booth.press("escape", "escape")  # the first leaves the name's field
    wait_for_window(booth, False)

    booth.do(f"tap {SAVE}")
    wait_for_window(booth, True)
    booth.do("tap 623 518")  # empties the field
    booth.press("keyboard")
    keys = "Shift_L g l a s s space 7 7 BackSpace Return".split()
    booth.press(*(f"key-{key}" for key in keys))
    wait_equal(lambda: [path.name for path in rig.folder.rglob("save/*.sav")], ["Glass 7.sav"])
