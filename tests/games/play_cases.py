"""Gestures that once did harm, or nothing, in real games with no profile."""

import numpy
from pytest import approx

from catalogue import MAPS, freeorion_setup, open_map, puzzle, ufoai_title
from harness import wait_until
from newcomer import FIT_S, Newcomer, net_notches
from sight import changes, differs, look
from travel import HEADINGS, shows

RIGHT, LEFT, DOWN, UP = HEADINGS


def test_the_first_pinch_halves_a_drawing_where_a_notch_doubles(rig):
    pinch = Newcomer(rig, "golly").pinch(200, 100)
    assert pinch["scale"] == approx(0.5, rel=0.1) and pinch["sent"] == ["wheel-down"]


def test_a_pinch_leaves_a_fuse_as_it_was_and_enlarges_the_picture(rig):
    pinch = Newcomer(rig, "warmux").pinch(100, 200)
    assert pinch["enlarged"] == approx(2, rel=0.02) and net_notches(pinch["sent"]) == [0, 0]


def test_pans_leave_a_puzzles_zoom_alone_and_after_one_yes_it_follows(rig):
    booth = puzzle(rig, (780, 130), known=False)
    booth.do("pinch 640 420 150 400 600")
    booth.script("wait still")
    zoomed = look(booth)[50:600]
    booth.do("pan 540 420 740 420 500", "pan 640 500 640 300 500")
    booth.script("wait still")
    assert differs(zoomed, look(booth)[50:600]).mean() < 0.01
    booth.press("fit-start")
    wait_until(lambda: shows(booth, "fit-keep"), "the search", FIT_S)
    booth.press("fit-keep")
    wait_until(lambda: not booth.status("message"), "the message to leave the picture")
    booth.do("pan 640 300 640 700 500", "pan 640 300 640 700 500")  # to the table's top
    assert scrolled_px(booth, (0, 60, 1260, 690), "pan 640 500 640 300 500") == approx(200, abs=50)


def scrolled_px(booth, area, *commands):
    """How far up the list in that area goes: where its rows match best."""
    def rows():
        booth.do("wait idle", "sleep 500")
        x, y, width, height = area
        picture = booth.screenshot().convert("L").crop((x, y, x + width, y + height))
        return numpy.asarray(picture, dtype=float)

    before = rows()
    booth.do(*commands)
    after = rows()
    return min(range(area[3] - 50), key=lambda up: abs(before[up:] - after[:area[3] - up]).mean())


def test_a_list_of_languages_follows_two_fingers_and_brings_no_card(rig):
    booth = ufoai_title(rig, known=False)
    way_px = scrolled_px(booth, (785, 285, 160, 230), "pan 860 480 860 380 500")
    assert way_px == approx(100, abs=25)
    assert not shows(booth, "fit-start")


def test_a_tree_of_files_follows_two_fingers(rig):
    booth = open_map(rig, "golly", known=False)
    changes(booth, "tap 49 140", (60, 200, 140, 500), 0.02)  # opens Rules
    way_px = scrolled_px(booth, (60, 80, 140, 700), "pan 120 600 120 400 500")
    assert way_px == approx(200, abs=50)


def test_a_list_of_rules_follows_three_fingers(rig):
    def fingers(phase, y):
        return " ".join(f"{phase} {i} {760 + 70 * i} {y}" for i in range(3))

    booth = freeorion_setup(rig, known=False)
    moves = [f"touch after 20 {fingers('move', 610 - 6 * i)}" for i in range(1, 26)]
    slide = f"touch {fingers('down', 610)}", *moves, "touch up 0 up 1 up 2"
    assert scrolled_px(booth, (660, 410, 360, 250), *slide) == approx(150, abs=40)


def test_a_map_that_one_finger_drags_follows_two_after_one_yes(rig):
    player = Newcomer(rig, "freeorion")
    booth = player.booth
    player.pan(RIGHT)
    _, y, _, height = MAPS["freeorion"].view
    booth.do(f"drag 400 {y + height - 60} 200 {y + height - 60} 1000")
    wait_until(lambda: shows(booth, "fit-yes"), "the offer")
    booth.press("fit-yes")
    player.look()
    assert player.pan(RIGHT)["follows"]
