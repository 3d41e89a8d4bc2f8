"""The machine as the manual's steps leave it. These run first, before any other changes it."""

import numpy

from harness import BUILD, wait_equal, wait_until

from .devices import Panel
from .machine import PATIENCE_S
from .tablet import LONG_PRESS_MS


def shows_a_landscape(picture):
    """In the strip at the left, which the legend leaves open."""
    strip = picture.crop((0, 0, 12, picture.height))
    red, green, blue = numpy.asarray(strip, dtype=int).transpose(2, 0, 1)
    return len(strip.getcolors(1 << 24)) > 100 and ((green > red) & (green > blue)).mean() > 0.1


def message_box(tablet):
    """Left, top and bottom of OpenTTD's red box, which is centred for the size it had at first."""
    red, green, _ = numpy.asarray(tablet.screenshot()).transpose(2, 0, 1)
    is_red = (red > 180) & (green < 40)
    rows = numpy.flatnonzero(is_red.sum(axis=1) > 200)
    if not len(rows):
        return None
    return int((is_red[rows].mean(axis=0) > 0.5).argmax()), int(rows[0]), int(rows[-1])


def close_message(tablet, panel, last_box):
    def next_box():
        box = message_box(tablet)
        # A single screenshot can be part of one frame and part of the next.
        return box != last_box and box == message_box(tablet) and box

    left, top, _ = box = wait_until(next_box, "a new message")
    panel.tap((left + 5, top + 5))
    return box


def test_it_boots_unattended_into_the_game_with_no_input_device(tablet):
    tablet.wait_for_window()
    wait_until(lambda: shows_a_landscape(tablet.screenshot()), "the title screen", PATIENCE_S)
    tablet.screenshot().save(BUILD / "kiosk.png")

    status = tablet.status()
    assert (status["backend"], status["profile"], status["devices"]) == ("drm", "openttd", [])
    assert status["game"]["title"].startswith("OpenTTD")
    assert (status["game"]["starts"], tablet.service("NRestarts")) == (1, "0")
    assert tablet.run("systemctl is-system-running --wait") == "running"


def test_it_holds_tty1_as_an_unprivileged_user(tablet):
    tablet.wait_for_window()
    for pid in tablet.service("MainPID"), tablet.status("game.pid"):
        assert tablet.run(f"ps -o user=,supgrp= {pid}").split() == ["tapbooth", "tapbooth"]
    session = tablet.run("loginctl show-seat --value -p ActiveSession seat0")
    facts = tablet.run(f"loginctl show-session {session}").splitlines()
    assert {"Name=tapbooth", "TTY=tty1", "Type=wayland", "Service=tapbooth"} <= set(facts)
    assert tablet.run("systemctl is-active getty@tty1", check=False) == "inactive"


def test_a_finger_dismisses_the_legend_and_works_the_game(tablet):
    tablet.wait_for_window()
    panel = tablet.plug(Panel(tablet.machine))
    tablet.do(f"set touch.long_press_ms {LONG_PRESS_MS}")
    assert tablet.status("legend_open")
    legend_foot = (640, 600)
    legend_colour = tablet.screenshot().getpixel(legend_foot)
    panel.tap((100, 700))
    tablet.wait_status("legend_open", False)
    wait_until(lambda: tablet.screenshot().getpixel(legend_foot) != legend_colour, "the game")

    # OpenTTD opens with two messages, one after the other: it has no GPU, and no sounds.
    first_box = close_message(tablet, panel, None)
    close_message(tablet, panel, first_box)
    wait_equal(lambda: message_box(tablet), None)
