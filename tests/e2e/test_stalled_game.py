"""A game that stops reading, as one does while it loads."""

import os
import random
import signal
import time

from harness import wait_until
from harness.probe import click

STALL_S = float(os.environ.get("TAPBOOTH_STALL_S", 4))


def storm(chance):
    """Instant taps, then a drag with as many moves as a fast panel reports in a second."""
    def place():
        return f"{chance.randrange(1280)} {chance.randrange(720)}"

    for _ in range(5):
        yield from (f"touch after 0 down 1 {place()}", "touch after 0 up 1")
    yield f"touch after 0 down 1 {place()}"
    yield from (f"touch after 0.2 move 1 {place()}" for _ in range(1000))
    yield "touch after 0 up 1"


def test_a_stopped_game_stays_connected_and_gets_no_flood_of_old_clicks(rig, system):
    game = rig.play(system)
    chance = random.Random(1)
    os.kill(game.probe.pid, signal.SIGSTOP)
    try:
        until_s = time.monotonic() + STALL_S
        while time.monotonic() < until_s:
            game.booth.do(*storm(chance))
        game.booth.wait_status("game.unresponsive", True)
    finally:
        os.kill(game.probe.pid, signal.SIGCONT)

    game.booth.wait_status("game.unresponsive", False)
    game.settle()
    assert len(game.probe.events("button", state="down")) <= 10
    wait_until(lambda: not game.probe.held(), "the last release")
    game.booth.do("sleep 600")  # or it could be a double tap
    assert game.touch("tap 900 600").buttons() == click(900, 600)
