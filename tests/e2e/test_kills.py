"""Whatever is killed, and whenever, tapbooth neither crashes nor hangs."""

import os
import random
import signal
from contextlib import suppress

import pytest

from harness import TAPBOOTHCTL, wait_until
from harness.probe import click
from harness.process import descendants, is_running, xwayland_pid

SEED = int(os.environ.get("TAPBOOTH_SEED", 1))
ROUNDS = int(os.environ.get("TAPBOOTH_KILL_ROUNDS", 2))
QUICK_RESTARTS = {"game.backoff_ms": 10, "game.backoff_max_ms": 10, "game.restart_guard_ms": 0}

# An X server that dies in its first run, after that many stages of its start.
DYING_XWAYLAND = """#!/usr/bin/env python3
import os, struct, sys, time
if os.path.exists("died"):
    os.execvp("Xwayland", ["Xwayland", *sys.argv[1:]])
open("died", "w")
ready, manager = (int(sys.argv[sys.argv.index(flag) + 1]) for flag in ("-displayfd", "-wm"))
stages = int(os.environ["STAGES"])
if stages < 3:
    os.close(int(os.environ["WAYLAND_SOCKET"]))
    time.sleep(0.2)  # so that tapbooth learns of this first
if stages >= 2:
    os.write(ready, b"0\\n")
if stages >= 3:
    os.read(manager, 12)
    one_screen = struct.pack("=4I2H2B10x40x", 0, 1 << 21, (1 << 21) - 1, 0, 0, 65535, 1, 0)
    os.write(manager, struct.pack("=Bx3H", 1, 11, 0, len(one_screen) // 4) + one_screen)
    os.read(manager, 12)
"""


def kill(pid):
    with suppress(ProcessLookupError):
        os.kill(pid, signal.SIGKILL)


def wait_for_next_run(game, old_pid):
    def is_ready():
        history = game.probe.events()
        last = max((i for i, each in enumerate(history) if each.kind == "start"), default=None)
        return last is not None and history[last].pid != old_pid and any(
            each.kind == "ready" for each in history[last:])

    wait_until(is_ready, "the game's next run")
    game.booth.do("wait window", "legend hide")


def assert_playable(game):
    assert game.touch("tap 100 300").buttons() == click(100, 300)


@pytest.mark.parametrize("stages", [1, 2, 3], ids=["before ready", "when ready", "when greeted"])
def test_an_xwayland_that_dies_while_it_starts_is_replaced(rig, stages):
    server = rig.write("dying-xwayland", DYING_XWAYLAND)
    server.chmod(0o755)
    env = {"WLR_XWAYLAND": server, "STAGES": stages}
    game = rig.play("x11", settings={**QUICK_RESTARTS, "game.restart": "always"}, env=env)
    assert (rig.folder / "died").exists()
    assert_playable(game)


def test_xwayland_is_killed_in_a_burst_of_windows(rig):
    """tapbooth is held up meanwhile, so that it finds the windows and the death together."""
    game = rig.play("x11", flags=["--kiosk"], settings=QUICK_RESTARTS)
    game.booth.do("legend hide")
    server, old_pid = xwayland_pid(game.booth), game.probe.pid
    game.booth.process.signal(signal.SIGSTOP)
    try:
        game.probe.do("crowd 300 0")
        kill(server)
        wait_until(lambda: not is_running(server), "Xwayland to die")
    finally:
        game.booth.process.signal(signal.SIGCONT)
    wait_for_next_run(game, old_pid)
    assert_playable(game)


class Storm:
    """A game in mid-drag, with windows opening, and a client on each of tapbooth's sockets."""

    def __init__(self, rig, game, system, dice):
        self.game, self.dice = game, dice
        booth = game.booth
        self.game_pid = game.probe.pid
        family = descendants(booth.process.pid)
        self.victims = {
            "game": self.game_pid,
            "keeper": next(pid for pid, name in family.items() if name == "tapbooth-keeper"),
        }
        if system == "x11":
            self.victims["xwayland"] = xwayland_pid(booth)
        env = booth.env
        self.clients = [
            rig.spawn(TAPBOOTHCTL, "drag", 200, 200, 900, 500, 3000, env=env),
            rig.spawn(TAPBOOTHCTL, "record", rig.new_path("storm", ".trace"), env=env),
            rig.spawn("wl-copy", "--foreground", "text", env=env),
            rig.spawn("wtype", "-P", "a", "-s", 3000, env=env),
            rig.spawn(*rig.probe(dice.choice(["wayland", system])).command, env=env),
        ]
        crowd = "crowd 40 0" if system == "x11" else "popups 20"
        game.probe.write(dice.choice([crowd, "lock", "dialog", "popup"]).encode() + b"\n")

    def kill(self, victim):
        """Kills that one and every client, in any order and at any moment."""
        pids = [self.victims[victim], *(client.pid for client in self.clients)]
        self.dice.shuffle(pids)
        for pid in pids:
            with suppress(OSError):  # a booth without a kiosk ends with its game
                self.game.booth.ask(f"sleep {self.dice.choice([0, 1, 10, 40, 120])}")
            kill(pid)
        for client in self.clients:
            client.wait()


def victims(system):
    return ["game", "keeper"] + ["xwayland"] * (system == "x11")


def test_a_kiosk_outlives_every_kill(rig, system):
    dice = random.Random(f"{SEED} {system}")
    game = rig.play(system, flags=["--kiosk"], settings=QUICK_RESTARTS)
    game.booth.do("legend hide")
    for victim in victims(system) * ROUNDS:
        storm = Storm(rig, game, system, dice)
        game.probe.forget()
        storm.kill(victim)
        wait_for_next_run(game, storm.game_pid)
        game.booth.wait_status("buttons", [])
        game.booth.wait_status("keys", [])
        assert_playable(game)


def test_without_a_kiosk_every_kill_ends_in_the_games_status(rig, system):
    dice = random.Random(f"{SEED} {system}")
    for victim in victims(system) * (ROUNDS // 2):
        game = rig.play(system)
        Storm(rig, game, system, dice).kill(victim)
        assert game.booth.process.wait() == (1 if victim == "xwayland" else 128 + signal.SIGKILL)
