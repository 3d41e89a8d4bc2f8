"""No helper that dies, stops or cannot start takes away taps, the menu or the way out."""

import ctypes
import os
import resource
import signal
from contextlib import contextmanager

import pytest

from harness import TAPBOOTH, TAPBOOTHCTL, wait_equal, wait_until
from harness.menu import choose, targets
from harness.probe import click
from harness.process import copy_build, descendants, is_running, named, starved
from harness.public import start_public, wait_for_start

TRIAL = "try bind.tap none", "try bind.drag none", "try menu.gesture none"
PTRACE_SEIZE, PTRACE_INTERRUPT, WAIT_ALL = 0x4206, 0x4207, 0x40000000


def assert_playable(game):
    assert game.touch("tap 400 300").buttons() == click(400, 300)
    choose(game.booth)
    assert "menu-settings" in targets(game.booth)


def wait_for_log(booth, text):
    wait_until(lambda: text in booth.process.output, f"the log to say {text}")


@contextmanager
def frozen(pid):
    """Unlike SIGSTOP, this shows to nobody, and SIGCONT does not end it."""
    libc = ctypes.CDLL(None)
    for request in PTRACE_SEIZE, PTRACE_INTERRUPT:
        assert libc.ptrace(request, pid, None, None) == 0
    os.waitpid(pid, WAIT_ALL)
    try:
        yield
    finally:
        if is_running(pid):
            os.kill(pid, signal.SIGKILL)
        os.waitpid(pid, WAIT_ALL)


@pytest.mark.parametrize("ending", ["try", "close"])
def test_a_trial_ends_while_nothing_can_be_started(rig, ending):
    game = rig.play("wayland")
    trier = game.booth.connect()
    trier.do(*TRIAL)
    with starved(game.booth.process.pid):
        if ending == "try":
            trier.do("try")
        else:
            trier.close()
            game.booth.wait_status("clients", 1)
    assert_playable(game)


def start_fit(rig, game, way):
    """Returns its process once it has switched taps off."""
    booth = game.booth
    if way == "menu":
        choose(booth, "menu-fit", "fit-start")
        [pid] = wait_until(lambda: named(booth.process.pid, "tapbooth-watche"), "Fit")
    else:
        process = rig.spawn(TAPBOOTHCTL, "--socket", booth.socket_path, "fit")
        process.clean_statuses, pid = {-signal.SIGKILL}, process.pid
        rig.callback(process.kill)
    wait_equal(lambda: booth.do("get menu.gesture")["value"], "none")
    return pid


@pytest.mark.parametrize("way", ["menu", "tapboothctl"])
def test_a_touch_ends_a_fit_that_is_stopped(rig, way):
    game = rig.play("wayland")
    os.kill(start_fit(rig, game, way), signal.SIGSTOP)
    game.booth.ask("tap 900 600")
    game.booth.wait_status("fingers", 0)
    assert_playable(game)


def test_an_experiment_that_was_touched_cannot_click(rig):
    game = rig.play("wayland")
    fitter = game.booth.connect()
    fitter.do("experiment", *TRIAL, "tap 100 100", "touch down 0 200 200")
    game.booth.do("touch down 0 900 600", "sleep 50", "touch up 0")
    for command in "touch up 0", "tap 100 100", "try bind.tap none":
        assert fitter.ask(command)["code"] == "refused"
    game.settle()
    assert game.probe.buttons() == []
    fitter.do("try", "tap 100 100")
    wait_equal(game.probe.buttons, click(100, 100))


@pytest.mark.parametrize("is_public", [False, True])
def test_the_game_ends_with_its_keeper(rig, is_public):
    if is_public:
        booth = start_public(rig, "setsid -f sleep 600")
    else:
        game = " ".join(map(str, rig.probe("x11").command))
        booth = rig.booth("sh", "-c", f"setsid -f sleep 600; {game}; true", flags=["--kiosk"])
    wait_for_start(booth, 1)
    [keeper] = named(booth.process.pid, "tapbooth-keeper")
    first = descendants(keeper)
    assert "sleep" in first.values()
    os.kill(keeper, signal.SIGKILL)
    booth.wait_status("game.starts", 2)
    assert [name for pid, name in first.items() if is_running(pid)] == []
    booth.do("wait window 20000")
    assert "the keeper has failed: it was killed by signal 9" in booth.process.output


def test_a_keeper_that_is_stopped_costs_the_player_nothing(rig):
    game = rig.play("wayland")
    [keeper] = named(game.booth.process.pid, "tapbooth-keeper")
    os.kill(keeper, signal.SIGSTOP)
    wait_for_log(game.booth, "the keeper was stopped")
    assert game.touch("tap 400 300").buttons() == click(400, 300)
    game.booth.do("restart")
    assert game.probe.events("term")


@pytest.mark.parametrize("order", ["restart", "SIGTERM"])
def test_a_keeper_that_does_not_answer_has_a_time_limit(rig, order):
    game = rig.play("wayland", settings={"game.stop_timeout_ms": 100})
    booth, first = game.booth, game.probe.pid
    [keeper] = named(booth.process.pid, "tapbooth-keeper")
    with frozen(keeper):
        if order == "restart":
            booth.control.send("restart")
        else:
            booth.process.signal(signal.SIGTERM)
        wait_for_log(booth, "the keeper has failed: it does not answer")
    assert booth.control.read()["ok"] if order == "restart" else booth.process.wait() == 0
    assert not is_running(first)


def break_helper(rig, name):
    """Returns a tapbooth whose helper fails for as long as the file `broken` exists."""
    program = copy_build(rig)
    helper = rig.folder / name / f"tapbooth-{name}"
    real = helper.rename(helper.with_name("real"))
    helper.write_text(f'#!/bin/sh\n[ -e broken ] && exit 127\ntouch ran\nexec {real} "$@"\n')
    helper.chmod(0o755)
    rig.write("broken", "")
    return program


def test_a_panel_that_could_not_start_is_tried_again_and_health_names_it(rig):
    booth = rig.play("wayland", program=break_helper(rig, "panel"), flags=["--touch"],
                     settings={"control.a.action": "a"}).booth
    failure = "the panel keeps failing: it exited with status 127"
    wait_until(lambda: failure in booth.ctl("health", status=2).stderr, "health to name it")
    (rig.folder / "broken").unlink()
    wait_until(lambda: len(booth.screenshot().getcolors() or []) != 4, "the control's face")


def test_a_watcher_that_could_not_start_is_tried_again(rig):
    game = rig.play("wayland", program=break_helper(rig, "watcher"),
                    settings={"pan.style": "edges"})
    (rig.folder / "broken").unlink()
    with starved(game.booth.process.pid):
        game.booth.do("pan 400 300 600 300")
    assert "tapbooth-watcher: Too many open files" in game.booth.process.output
    wait_until(lambda: game.booth.do("pan 400 300 600 300") and (rig.folder / "ran").exists(), "it")


@pytest.mark.parametrize("limit", [16, 32])
def test_too_few_descriptors_are_named(rig, limit):
    result = rig.run(TAPBOOTH, "--headless", "--", "true", status=1,
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (limit, limit)))
    assert f"the limit on open files is {limit}" in result.stderr


def test_the_fewest_descriptors_that_are_accepted_are_enough(rig, system):
    launcher = rig.write("limited", f'#!/bin/sh\nulimit -n 96\nexec "{TAPBOOTH}" "$@"\n')
    launcher.chmod(0o755)
    game = rig.play(system, program=launcher)
    assert_playable(game)
    game.booth.do("set speed.pan 2", "save", "reload")
