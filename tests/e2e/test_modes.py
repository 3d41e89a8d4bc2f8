"""The modes other than `point`, and the styles of panning."""

import pytest

from harness import wait_equal
from harness.probe import click, stroke


def test_direct_presses_on_landing_and_holds_past_a_long_press(rig, system):
    game = rig.play(system, settings={"touch.mode": "direct"})
    game.booth.do("touch down 1 400 300", "sleep 800")
    wait_equal(game.probe.buttons, [("left", "down", 400, 300)])
    game.booth.do("touch move 1 405 300", "touch up 1")
    game.settle()
    assert game.probe.buttons() == stroke(400, 300, 405, 300)


def test_hover_only_moves(rig, system):
    probe = rig.play(system, settings={"touch.mode": "hover"}).touch("drag 400 300 600 300")
    wait_equal(probe.position, (600, 300))
    assert probe.buttons() == []


def test_trackpad_moves_from_where_the_pointer_is_and_clicks_there(rig, system):
    game = rig.play(system, settings={"touch.mode": "trackpad", "touch.trackpad_gain": 2})
    probe = game.touch("drag 100 100 200 150")
    wait_equal(probe.position, (840, 460))
    assert probe.buttons() == []
    assert game.touch("tap 100 600").buttons() == click(840, 460)


def test_look_gives_deltas_for_the_swipe_and_none_for_landing(rig, system):
    one_count_a_pixel = {"touch.mode": "look", "look.counts_per_turn": 2 * 1280}
    game = rig.play(system, "--do=lock", settings=one_count_a_pixel)
    game.booth.wait_status("pointer.constraint", "locked")
    for x in 1000, 200:
        probe = game.touch(f"touch down 1 {x} 500", f"touch move 1 {x + 40} 540", "touch up 1")
        wait_equal(probe.travel, (40, 30))
        assert probe.buttons() == []


def test_a_drag_pan_takes_any_button_and_can_be_inverted(rig):
    game = rig.play("wayland", settings={"pan.button": "button-middle", "pan.invert": "true"})
    assert game.touch("pan 600 300 700 350").buttons() == stroke(600, 300, 500, 250, "middle")


def test_a_stepped_pan_adds_up_for_a_game_that_recentres_its_pointer(rig, system):
    game = rig.play(system, "--recentre", "--do=cursor 0", settings={"pan.style": "steps"})
    steps = [f"touch after 40 move 1 {x} 360 move 2 {x + 200} 360" for x in range(545, 595, 5)]
    probe = game.touch("touch down 1 540 360 down 2 740 360", *steps, "touch up 1 up 2")
    press, release = probe.events("button")
    steps = [step for step in probe.events("recentre") if step.time_us > press.time_us]
    assert (sum(step.dx for step in steps), sum(step.dy for step in steps)) == (50, 0)
    assert steps[-1].time_us < release.time_us


@pytest.mark.parametrize("end, key", [("800 360", "Left"), ("640 200", "Down")])
def test_a_key_pan_moves_the_camera_against_the_fingers(rig, end, key):
    game = rig.play("wayland", settings={"pan.style": "keys"})
    probe = game.touch(f"pan 640 360 {end}")
    wait_equal(probe.held, set())
    assert set(probe.keys()) == {(key, "down"), (key, "up")}
    assert probe.buttons() == []


def test_edge_scrolling_by_keys_pulses_an_arrow_and_keeps_the_pointer_out_of_the_band(rig):
    game = rig.play("wayland", settings={"edge.output": "keys"})
    game.booth.do("touch down 1 600 300", "touch move 1 20 300")
    game.probe.wait_for("key", count=3, name="Left", state="down")
    assert min(event.x for event in game.probe.events("motion")) == 26
    game.booth.do("touch up 1")
    game.settle()
    assert game.probe.held() == set()


def test_a_gesture_can_be_bound_to_a_chord(rig, system):
    game = rig.play(system, settings={"bind.two_finger_tap": "Shift+a"})
    probe = game.touch("touch down 1 400 300 down 2 600 300", "touch up 1 up 2")
    assert probe.keys() == [("Shift_L", "down"), ("A", "down"), ("A", "up"), ("Shift_L", "up")]
