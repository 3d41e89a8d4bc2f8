"""A cursor that misses the finger, and what an unknown game's player is told of kinds."""

import pytest

from harness import wait_equal, wait_until
from harness.menu import choose
from map_game import SCALE, orders, shows, start


def cursor_on_glass(booth):
    booth.wait_frames(4)
    lines = booth.process.output.split("\n")[:-1]
    words = next(line for line in reversed(lines) if line.startswith("cursor ")).split()
    return SCALE * float(words[1]), SCALE * float(words[2])


def assert_under_finger(booth):
    assert not orders(booth)
    for place in (800, 150), (200, 500):
        booth.do("tap %d %d" % place, "wait idle")
        assert cursor_on_glass(booth) == pytest.approx(place, abs=8)


@pytest.mark.slow
def test_a_cursor_that_shows_is_found_by_sight(rig):
    booth = start(rig, "cursor=2 inset=30")
    choose(booth, "menu-settings", "settings-problems", "settings-cursor")
    wait_until(lambda: booth.status("match.saved"), "it to be saved", 60)
    assert_under_finger(booth)


def test_a_cursor_that_cannot_be_seen_is_touched_at_three_places(rig):
    booth = start(rig, "cursor=2 inset=30 unseen=1 fps=60")
    choose(booth, "menu-settings", "settings-problems", "settings-cursor")
    for slip_px in 3, -3, 2:
        wait_until(lambda: shows(booth, "fit-place"), "the question", 60)
        x, y = cursor_on_glass(booth)
        booth.do(f"tap {x + slip_px} {y - slip_px}")
    wait_until(lambda: shows(booth, "fit-keep"), "the trial")
    booth.press("fit-keep")
    wait_until(lambda: booth.status("match.saved"), "it to be saved")
    booth.process.stop()
    booth = start(rig, "cursor=2 inset=30 unseen=1 fps=60")
    settings = booth.do("get")["settings"]
    assert (settings["gain.480x300.x"], settings["gain.480x300.y"]) == ("2", "1")
    assert_under_finger(booth)


def test_a_lock_with_no_cursor_brings_an_offer_and_no_change(rig):
    booth = start(rig, "cursor=1 unseen=1 rain=0")
    booth.wait_status("pointer.constraint", "locked")
    booth.do("drag 200 200 700 300 1200")
    wait_until(lambda: shows(booth, "fit-marble"), "the offer")
    assert booth.status("profile") == "unknown"
    booth.press("fit-marble")
    booth.wait_status("mode", "look")


def test_only_the_first_start_hints_at_kinds(rig):
    def hints(booth):
        return booth.do("get")["settings"]["fit.hint"]

    booth = start(rig, "", settings={"menu.handle_ms": 1})
    wait_equal(lambda: booth.status("message"), "Slide in from this edge")
    booth.do("tap 480 40", "wait idle")
    assert len(orders(booth)) == 1
    wait_equal(lambda: hints(booth), "false")
    booth.process.stop()
    assert hints(start(rig, "", settings={"menu.handle_ms": 1})) == "false"


def test_a_gain_of_one_is_saved_where_it_replaces_another(rig):
    profile = rig.write("halved.ini", "[relative]\nenabled = true\ngain_y = 0.5\n")
    booth = start(rig, "", profile=profile)
    booth.do("set gain.480x300.y 1", "save")
    booth.process.stop()
    assert start(rig, "", profile=profile).do("get")["settings"]["gain.480x300.y"] == "1"
