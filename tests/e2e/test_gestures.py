"""Fingers in, mouse events out, as a native game and an X11 game receive them."""

import pytest

from harness import wait_equal
from harness.probe import click, stroke
from harness.rig import PATIENT


def test_the_game_sees_a_mouse_at_the_centre_and_a_keyboard_but_no_touchscreen(rig):
    game = rig.play("wayland")
    seats = [event for event in game.probe.history if event.kind == "seat"]
    assert {(seat.pointer, seat.keyboard, seat.touch) for seat in seats} == {(1, 1, 0)}
    assert game.probe.position() == (640, 360)


def test_one_finger(rig, system):
    game = rig.play(system)
    assert game.touch("tap 400 300").buttons() == click(400, 300)
    assert game.touch("long-press 700 200").buttons() == click(700, 200, "right")
    assert game.touch("drag 300 200 600 500").buttons() == stroke(300, 200, 600, 500)
    assert game.touch("drag 800 200 900 200 0").buttons() == stroke(800, 200, 900, 200)


def test_two_fingers(rig, system):
    game = rig.play(system)
    panned = game.touch("pan 400 300 700 400")
    assert panned.buttons() == stroke(400, 300, 700, 400, "right")
    assert panned.events("wheel") == []

    # 1.03 ** 13 < 300 / 200 < 1.03 ** 14
    for spans, direction in ("200 300", 1), ("300 200", -1):
        pinched = game.touch(f"pinch 640 360 {spans}")
        assert pinched.notches_up() == 13 * direction
        assert {(event.up, event.at) for event in pinched.events("wheel")} == {
            (direction, (640, 360))
        }
        assert pinched.buttons() == []

    tapped = game.touch("touch down 1 400 300 down 2 600 300", "touch up 1 up 2")
    assert tapped.events("button", "wheel") == []


def test_a_finger_that_lands_only_hovers_and_a_cancel_never_clicks(rig, system):
    game = rig.play(system, settings=PATIENT)
    game.booth.do("touch down 1 400 300")
    game.probe.wait_for("poll", x=400, y=300, left=0)
    game.booth.do("touch cancel 1")
    game.settle()
    assert game.probe.buttons() == []


def test_a_double_tap_clicks_twice_on_one_pixel(rig, system):
    game = rig.play(system)
    probe = game.touch("touch down 1 500 500", "touch up 1", "touch down 1 512 507", "touch up 1",
                       "tap 700 500 0")
    assert probe.buttons() == click(500, 500) * 2 + click(700, 500)
    assert {event.at for event in probe.events("motion")} == {(500, 500), (700, 500)}


def test_every_position_button_and_notch_has_a_frame_of_its_own(rig):
    probe = rig.play("wayland").touch("drag 300 200 600 500", "pinch 640 360 200 260")
    kinds = [event.kind for event in probe.events("motion", "button", "wheel", "frame")]
    assert set(kinds[0::2]) == {"motion", "button", "wheel"}
    assert kinds[1::2] == ["frame"] * len(kinds[0::2])


def polling_game(rig, system, fps):
    """It has polled where the pointer starts, so every later poll is the test's doing."""
    game = rig.play(system, f"--fps={fps}")
    wait_equal(game.probe.polled_position, (640, 360))
    return game


@pytest.mark.parametrize("fps", [8, 30, 60])
def test_a_polling_game_sees_every_instant_tap_in_its_place(rig, system, fps):
    game = polling_game(rig, system, fps)
    places = [(100 + 97 * n, 100 + 211 * n % 500) for n in range(8)]
    polls = game.touch(*(f"tap {x} {y} 0" for x, y in places)).events("poll")
    # A poll of the hover, one of the press, and one of the release.
    assert [(*poll.at, poll.left) for poll in polls] == [
        (x, y, left) for x, y in places for left in (0, 1, 0)
    ]


def test_a_polling_game_sees_both_ends_of_an_instant_drag(rig, system):
    polls = polling_game(rig, system, 10).touch("drag 300 200 600 500 0").events("poll")
    assert [(*poll.at, poll.left) for poll in polls] == [
        (300, 200, 0), (300, 200, 1), (600, 500, 1), (600, 500, 0)
    ]


def test_a_game_that_is_not_drawing_still_gets_its_clicks(rig, system):
    game = rig.play(system, "--fps=0")
    probe = game.touch("tap 400 300 0", "tap 800 500 0")
    wait_equal(probe.buttons, click(400, 300) + click(800, 500))


def test_a_corner_is_clicked_and_then_left(rig, system):
    probe = rig.play(system).touch("tap 1275 715")
    assert probe.buttons() == click(1275, 715)
    wait_equal(probe.position, (1253, 693))


def test_a_drag_held_at_an_edge_reaches_it_until_the_lift(rig, system):
    game = rig.play(system)
    game.booth.do("touch down 1 600 300", "touch move 1 1272 300")
    game.probe.wait_for("motion", x=1279, y=300)
    assert [event.x for event in game.probe.events("motion")] == [600, 1253, 1279]
    game.booth.do("touch up 1")
    game.settle()
    wait_equal(game.probe.position, (1253, 300))
    assert game.probe.held() == set()
