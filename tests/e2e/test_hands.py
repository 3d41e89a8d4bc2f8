"""Real hands, faulty touchscreens and pens, through the socket. Unit tests have the timing."""

import pytest

from harness import wait_equal
from harness.probe import click, stroke

TABLET = {"output.mode": "1280x800", "touch.px_per_mm": 6}


def timed(*frames):
    return [f"touch after {frame}" for frame in frames]


def test_a_dropout_and_a_phantom_are_mended_and_counted(rig):
    # The widest window, since a busy machine stretches pauses.
    game = rig.play("wayland", settings={**TABLET, "touch.mend_ms": 2000})
    probe = game.touch(*timed(
        "0 down 1 300 400", "150 move 1 500 400", "50 down 2 1200 60", "8 up 2",
        "250 move 1 600 400", "50 up 1", "26 down 3 615 400", "8 move 3 628 400", "8 up 3",
    ))
    assert probe.buttons() == stroke(300, 400, 628, 400)
    stats = game.booth.ask("stats")
    assert (stats["mended_dropouts"], stats["mended_phantoms"]) == (1, 1)


def test_a_wild_sample_and_a_stuck_contact_are_left_out_counted_and_logged_once(rig):
    game = rig.play("wayland", settings={**TABLET, "touch.mend_ms": 2000})
    game.booth.do("touch down 7 1100 90")
    assert game.touch("touch after 3100 down 1 300 300", "touch up 1").buttons() == (
        click(1100, 90, "right") + click(300, 300))
    probe = game.touch(*timed("0 down 1 500 400", "90 move 1 0 0", "10 move 1 501 400", "30 up 1"))
    assert probe.buttons() == click(500, 400)
    assert {event.at for event in probe.events("motion")} == {(500, 400)}
    stats = game.booth.ask("stats")
    assert (stats["stuck_contacts"], stats["mended_jumps"]) == (1, 1)
    assert game.booth.process.output.count("touchscreen seems faulty") == 1


def test_gesture_commands_are_never_mended(rig):
    game = rig.play("wayland", settings={"pacing.mode": "off"})
    probe = game.touch(
        "double-tap 400 300 15", "tap 400 300 8", "drag 400 300 600 300 10", "tap 600 300 0")
    assert probe.buttons() == click(400, 300) * 3 + stroke(400, 300, 600, 300) + click(600, 300)


def test_three_fingers_scroll_and_one_left_of_two_only_looks(rig, system):
    game = rig.play(system, settings=TABLET)
    probe = game.touch(
        "touch down 1 400 400 down 2 500 400 down 3 600 400",
        "touch move 1 400 300 move 2 500 300 move 3 600 300", "touch up 1 up 2 up 3")
    assert [(event.up, event.at) for event in probe.events("wheel")] == [(-1, (500, 400))] * 3
    assert probe.buttons() == []

    probe = game.touch(
        "touch down 1 200 200 down 2 300 200", "touch up 2", "touch move 1 700 600", "touch up 1")
    wait_equal(probe.position, (700, 600))
    assert probe.events("button", "wheel") == []


def test_the_legend_shows_the_new_gestures_and_a_pens_once_there_is_one(rig):
    booth = rig.play("wayland").booth

    def rows():
        return {row["input"]: row["effect"] for row in booth.ask("legend")["rows"]}

    assert rows()["Three-finger drag"] == "Scroll a list"
    assert rows()["Two fingers, lift one, slide"] == "Look without clicking"
    assert "Pen tip" not in rows()
    booth.do("pen 400 300")
    assert rows()["Pen tip"] == "Left button"


def test_a_pen_hovers_and_presses_and_keeps_a_palm_out(rig, system):
    game = rig.play(system)
    probe = game.touch("pen 300 200", "pen 400 300 tip", "pen 500 300 tip", "pen 500 300",
                       "pen 500 300 button1", "pen 600 400")
    assert probe.buttons() == stroke(400, 300, 500, 300) + stroke(500, 300, 600, 400, "right")
    assert game.booth.status("pen_in_range") and game.booth.status("cursor.reason") == "pen"
    assert "palm" in game.booth.ask("tap 900 600")["error"]
    assert game.touch("pen away", "tap 900 600").buttons() == click(900, 600)


def test_a_pen_ends_with_its_connection(rig):
    game = rig.play("wayland")
    game.booth.ctl("pen", "400", "300", "tip", status=0)
    wait_equal(game.probe.buttons, click(400, 300))
    assert game.touch("tap 900 600").buttons() == click(900, 600)


@pytest.mark.parametrize("command, complaint", [
    ("pen", "missing X"), ("pen 4000 1", "X from 0 to 1279"), ("pen 1 1 nib", "tip|eraser"),
    ("pen away tip", "nothing after away"),
])
def test_a_wrong_pen_command_says_why(rig, command, complaint):
    assert complaint in rig.play("wayland").booth.ask(command)["error"]
