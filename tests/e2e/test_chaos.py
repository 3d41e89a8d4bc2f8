"""Each process is killed, stopped or starved at random moments in play, Fit, saves and visits."""

import configparser
import os
import random
import signal
from contextlib import ExitStack, suppress

import pytest

from harness import TAPBOOTHCTL, wait_equal, wait_until
from harness.menu import choose, targets
from harness.probe import click
from harness.process import is_running, named, starved
from harness.public import confirm, open_keypad, start_public, told, type_pin

SEED = int(os.environ.get("TAPBOOTH_SEED", 1))
ROUNDS = int(os.environ.get("TAPBOOTH_KILL_ROUNDS", 2))
QUICK = {"game.backoff_ms": 10, "game.backoff_max_ms": 10, "game.stop_timeout_ms": 200,
         "game.restart_guard_ms": 0, "menu.items": "settings fit keyboard magnifier"}
HELPERS = "tapbooth-keeper", "tapbooth-panel", "tapbooth-watche"
GAME = "probe-wayland"
BLOWS = [(signal.SIGKILL, name) for name in (*HELPERS, GAME)] + [
    (signal.SIGSTOP, name) for name in HELPERS] + [
    ("starve", name) for name in ("tapbooth", *HELPERS)]


@pytest.fixture(autouse=True)
def without_leak_checks(rig):
    """A process that ends while it is starved cannot open the files that the check needs."""
    rig.env["ASAN_OPTIONS"] = "detect_leaks=0"


def strike(booth, dice, blow, outsiders=()):
    """After a random while. A starved process is fed again after another."""
    how, name = blow
    booth.do(f"sleep {dice.choice([0, 2, 10, 40, 120])}")
    pids = [booth.process.pid] if name == "tapbooth" else named(booth.process.pid, name)
    pids += outsiders if name == "tapbooth-watche" else []
    with ExitStack() as stack:
        for pid in pids:
            with suppress(ProcessLookupError):
                stack.enter_context(starved(pid)) if how == "starve" else os.kill(pid, how)
        booth.do(f"sleep {dice.choice([10, 100])}")
    if how == signal.SIGKILL:
        wait_until(lambda: not any(map(is_running, pids)), "their end")


def one_game_answers(booth, buttons):
    """Whether exactly one game runs, and a tap has clicked in it."""
    before = len(buttons())
    booth.ask("legend hide")
    for name, area in targets(booth).items():
        if name in ("menu-close", "keyboard-close"):
            booth.ask(f"tap {area['x'] + 5} {area['y'] + 5}")
    for command in "tap 900 600", "wait idle 2000", "sleep 150":
        booth.ask(command)
    games = [pid for pid in named(booth.process.pid, GAME) if is_running(pid)]
    return len(games) == 1 and buttons()[before:] == click(900, 600)


def assert_recovers(booth, buttons):
    wait_until(lambda: one_game_answers(booth, buttons), "a tap to click")
    assert (booth.status("buttons"), booth.status("keys")) == ([], [])
    choose(booth)
    assert "menu-keyboard" in targets(booth)
    booth.press("menu-close")


def stored(rig):
    parser = configparser.RawConfigParser()
    parser.read(rig.folder.glob("state/tapbooth/games/*.ini"))
    return {f"{name}.{key}": value for name in parser for key, value in parser[name].items()}


@pytest.mark.parametrize("activity", ["play", "fit", "save"])
def test_whatever_is_struck_the_player_plays_on_with_the_right_settings(rig, activity):
    dice, model = random.Random(f"{SEED} {activity}"), {}
    probe = rig.probe("wayland")
    booth = rig.booth("sh", "-c", " ".join(map(str, probe.command)) + "; true", flags=["--kiosk"],
                      settings={**QUICK, "pan.style": "edges"})
    assert_recovers(booth, probe.buttons)
    for blow in dice.sample(BLOWS * ROUNDS, len(BLOWS) * ROUNDS // 2):
        print(blow)
        client, fits = booth.connect(), []
        client.do("status")
        if activity == "play":
            client.send("key keyboard", "key a down", "pan 300 200 600 200 150",
                        "try bind.tap none",
                        "drag 300 200 600 200 150")
        elif activity == "fit":
            fits = [rig.spawn(TAPBOOTHCTL, "--socket", booth.socket_path, "fit")]
            wait_equal(lambda: booth.do("get menu.gesture")["value"], "none")
        else:
            changes = [(dice.choice(["speed.pan", "speed.zoom"]), dice.choice("123"))
                       for _ in range(8)]
            client.send(*(f"set {key} {value}\nsave" for key, value in changes))
            model |= changes
        strike(booth, dice, blow, [fit.pid for fit in fits])
        if activity == "save":
            [client.read() for _ in range(2 * len(changes))]
        client.close()
        assert_recovers(booth, probe.buttons)
        for fit in fits:
            fit.kill()
        settings = booth.do("save", "get")["settings"]
        assert stored(rig) == model and model.items() <= settings.items()


def logged_buttons(booth):
    lines = (line.split() for line in booth.process.output.splitlines() if " button " in line)
    fields = (dict(word.split("=") for word in line if "=" in word) for line in lines)
    return [(each["name"], each["state"], int(each["x"]), int(each["y"])) for each in fields]


@pytest.mark.slow
@pytest.mark.parametrize("activity", ["reset", "keep"])
def test_whatever_is_struck_visitors_start_from_a_whole_home(rig, activity):
    dice = random.Random(f"{SEED} {activity}")
    for name in "a", "b":
        rig.write(f"home/{name}/save", "0\n")
    booth = start_public(rig, "echo found $(cat a/save b/save); n=$(($(cat a/save) + 1))\n"
                              "echo $n >a/save; echo $n >b/save", settings=QUICK)
    assert_recovers(booth, lambda: logged_buttons(booth))
    kept = 0
    for blow in dice.sample(BLOWS * ROUNDS, len(BLOWS) * ROUNDS // 4):
        print(blow)
        if activity == "keep":
            open_keypad(booth)
            type_pin(booth)
            confirm(booth, "owner-keep")
        else:
            booth.connect().send("set speed.pan 2", "restart")
        strike(booth, dice, blow)
        assert_recovers(booth, lambda: logged_buttons(booth))
        booth.do("restart", "wait window 20000")
        assert_recovers(booth, lambda: logged_buttons(booth))
        home = rig.folder / "state/tapbooth/public-home"
        now = int((home / "a/save").read_text()) if home.exists() else 0
        assert now - kept in range(1 + (activity == "keep")) and stored(rig) == {}
        kept = now
        assert told(booth, "found")[-1] == f"{kept} {kept}"
        assert booth.do("get speed.pan")["value"] == "1"
        assert not (rig.folder / "state/tapbooth/public-home.new").exists()
