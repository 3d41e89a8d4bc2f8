"""Drawing late, on a host that plays a display. How soon is the benchmark's to say."""

import os
import signal
from pathlib import Path

import pytest
from harness import wait_until
from harness.probe import click


def glass(game):
    return game.booth.ask("stats")["glass"]


def painting(rig, settings=None, refresh_hz=20):
    host = rig.wayland_host(refresh_hz=refresh_hz)
    game = rig.play("wayland", "--fps=0", host=host, settings=settings)
    game.probe.do("paint 1 1 1")
    return host, game


def wait_for_frames(game, count):
    first = glass(game)["shown_frames"]
    wait_until(lambda: glass(game)["shown_frames"] >= first + count, f"{count} frames")


def test_the_picture_shows_within_the_refresh_that_follows_the_wake(rig):
    host, game = painting(rig)
    wait_until(lambda: glass(game)["drawing_late"], "the beat")
    assert glass(game)["refresh_us"] == 50000
    wait_until(lambda: 0 < glass(game)["finger_to_glass_us"] < 75000, "under 1.5 refreshes")
    assert glass(game)["game_margin_us"] >= 1000
    assert game.touch("tap 400 300").buttons() == click(400, 300)
    host.wait_for("refresh", upper=400 << 12 | 300)


def test_one_setting_turns_it_off_and_on(rig):
    _, game = painting(rig, {"output.draw_late": "false"})
    wait_for_frames(game, 10)
    assert not glass(game)["drawing_late"]
    assert glass(game)["why_not"] == "output.draw_late is false"
    assert glass(game)["finger_to_glass_us"] > 100000
    game.booth.do("set output.draw_late true")
    wait_until(lambda: glass(game)["drawing_late"], "the beat")


def test_a_host_that_takes_its_pictures_early_is_learned(rig):
    host, game = painting(rig)
    host.do("gpu 30 0 0")

    def keeps_time():
        before = glass(game)
        wait_for_frames(game, 5)
        margins_us = [before[f"{part}_margin_us"] for part in ("game", "compose", "display")]
        return sum(margins_us) > 29000 and (
            glass(game)["missed_refreshes"] == before["missed_refreshes"])

    wait_until(keeps_time, "margins that cover the host's lead")


def test_a_host_that_gives_no_feedback_still_gets_every_frame(rig):
    _, game = painting(rig, refresh_hz=0)
    game.booth.wait_frames(10)
    assert not glass(game)["drawing_late"]
    assert "no steady beat" in glass(game)["why_not"]


@pytest.mark.parametrize("display", [
    ["gpu 8 0 0"], ["gpu 8 25 1", "late 2"], ["gpu 8 25 0", "variable 1"],
], ids=["steady", "noisy", "variable"])
def test_after_a_gpus_spike_it_draws_early_and_then_late_again_at_the_full_rate(rig, display):
    host, game = painting(rig)
    host.do(*display)
    wait_until(lambda: glass(game)["drawing_late"], "the beat")
    host.do("spike 80 3600000")
    wait_until(lambda: glass(game)["why_not"], "early drawing")
    game.booth.wait_frames(8)  # a shorter spike cannot be told from a slow GPU, and is allowed for
    assert glass(game)["lead_us"] == 0
    host.do("spike 0 0")

    def shows_every_frame_late():
        before = glass(game)
        wait_for_frames(game, 10)
        after = glass(game)
        return before["drawing_late"] and after["repeated_pictures"] == before["repeated_pictures"]

    wait_until(shows_every_frame_late, "the full rate")
    assert glass(game)["repeated_pictures"] > 0


def test_an_x11_host_gives_the_beat_by_counting(rig):
    game = rig.play("wayland", "--fps=0", host=rig.x11_host())
    game.probe.do("paint 1 1 1")
    wait_until(lambda: glass(game)["drawing_late"], "the beat")
    wait_until(lambda: abs(glass(game)["refresh_us"] - 16667) < 500, "60 Hz")


@pytest.mark.parametrize("fps", [10, 200])
def test_a_polling_game_sees_every_tap(rig, system, fps):
    game = rig.play(system, f"--fps={fps}", host=rig.wayland_host(refresh_hz=60))
    wait_until(lambda: glass(game)["shown_frames"] > 0, "the beat")
    places = [(200 + 150 * tap, 300) for tap in range(4)]
    polls = game.touch(*(f"tap {x} {y}" for x, y in places)).events("poll", left=1)
    assert [poll.at for poll in polls] == places


def test_a_still_game_leaves_the_display_alone(rig):
    host = rig.wayland_host(refresh_hz=60)
    game = rig.play("wayland", "--fps=60", host=host)
    wait_until(lambda: glass(game)["shown_frames"] > 0, "the beat")
    game.probe.write(b"hang\n")
    game.probe.wait_for("hanging")
    schedstat = Path(f"/proc/{game.booth.process.pid}/schedstat")

    def sleeps_through_ten_refreshes():
        before = schedstat.read_text()
        host.forget()
        host.wait_for("refresh", 10)
        return schedstat.read_text() == before

    wait_until(sleeps_through_ten_refreshes, "rest")
    os.kill(game.probe.pid, signal.SIGUSR1)


def test_a_fade_does_not_spin_while_its_picture_waits(rig):
    """A spin takes the handle's whole fade of 500 ms, while fingers and the game's frames wait."""
    _, game = painting(rig, {"menu.handle_ms": 2000}, refresh_hz=10)
    wait_until(lambda: glass(game)["drawing_late"], "the beat")

    def cpu_ms():
        return int(Path(f"/proc/{game.booth.process.pid}/schedstat").read_text().split()[0]) / 1e6

    before_ms = cpu_ms()
    wait_for_frames(game, 25)
    assert cpu_ms() - before_ms < 350
