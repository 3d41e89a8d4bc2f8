"""Each function runs its contestants once, and returns their figures by name."""

import re
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import product
from pathlib import Path

from contestants import Stage, launch, scratch_rig, stage
from harness import TAPBOOTHCTL, wait_until

Figures = dict[str, float]

MOVES = 1000
TURN_MOVES = 50
MOVE_PERIOD_S = 0.002
HANDLE_S = 3.5  # tapbooth shows the menu's handle, and fades it out
FRAME_US = 1e6 / 60


def sweep(*stages: Stage) -> list[float]:
    """Drags a finger on each through places that never repeat. Returns CPU time per event.

    They take short turns, since the machine's speed changes from one second to the next.
    """
    for line, pause_s in ("down 0 100 100", 0.1), ("move 0 299 200", 0.4):
        for on in stages:
            on.play(line)
        time.sleep(pause_s)
    for on in stages:
        on.host.forget()
        on.probe.forget()
    before_us = [on.cpu_us() for on in stages]
    for first, on, step in product(range(0, MOVES, TURN_MOVES), stages, range(TURN_MOVES)):
        on.play("move 0 %d %d" % place_of(first + step))
        time.sleep(MOVE_PERIOD_S)
    return [(on.cpu_us() - began_us) / MOVES for on, began_us in zip(stages, before_us)]


def place_of(move: int) -> tuple[int, int]:
    row, along = divmod(move, 500)
    return 300 + (499 - along if row % 2 else along), 200 + row


def motion_delays_us(on: Stage) -> list[float]:
    on.host.wait_for("done", 2 * MOVES)
    sent_us = [event.began_us for event in on.host.events("done")[::2]]
    arrivals = on.probe.events("motion") + on.probe.events("touch", phase="move")
    arrived_us = {(round(event.x), round(event.y)): event.time_us for event in arrivals}
    return [arrived_us[place_of(move)] - sent_us[move] for move in range(MOVES)]


def idle_wakeups(stages: list[Stage]) -> list[int]:
    for on in stages:
        on.play("up 0")
    time.sleep(0.5)
    before = [on.wakeups() for on in stages]
    time.sleep(1)
    return [on.wakeups() - count for on, count in zip(stages, before)]


def drag(names: Sequence[str]) -> list[Figures]:
    with ExitStack() as stack:
        stages = [stack.enter_context(stage(name)) for name in names]
        starts_us = [on.probe.wait_for("first-frame").time_us - on.started_us for on in stages]
        time.sleep(HANDLE_S)
        cpu_us = sweep(*stages)
        delays_us = [motion_delays_us(on) for on in stages]
        wakeups = idle_wakeups(stages)
        return [{
            "motion, median (µs)": statistics.median(delays_us[index]),
            "motion, p99 (µs)": statistics.quantiles(delays_us[index], n=100)[98],
            "CPU per event (µs)": cpu_us[index],
            "anonymous memory (KiB)": on.anonymous_kib(),
            "start to first window (ms)": starts_us[index] / 1000,
            "wake-ups in 1 s idle": wakeups[index],
        } for index, on in enumerate(stages)]


def taps(name: str) -> Figures:
    """Ordinary taps at the right edge and in the middle, on a 60 fps game."""
    lift_to_press_us, held_frames, band_frames = [], [], []
    with stage(name, fps=60) as on:
        for tap in range(20):
            on.host.forget()
            on.probe.forget()
            x = 1275 if tap % 2 else 400
            on.play(f"down 0 {x} {100 + 10 * tap}")
            time.sleep(0.08)
            on.play("up 0")
            time.sleep(0.2 + tap / 1000)
            release = on.probe.wait_for("button", state="up")
            press = on.probe.wait_for("button", state="down")
            if tap % 2:
                entry = on.probe.wait_for("motion", x=x)
                parking = on.probe.events("motion")[-1]
                band_frames.append((parking.time_us - entry.time_us) / FRAME_US)
            else:
                lift_to_press_us.append(press.time_us - on.host.events("done")[2].began_us)
                held_frames.append((release.time_us - press.time_us) / FRAME_US)
    return {
        "finger up to press (µs)": statistics.median(lift_to_press_us),
        "press to release (frames)": statistics.median(held_frames),
        "in the band per edge tap (frames)": statistics.median(band_frames),
    }


def instant_taps_seen(on: Stage, fps: int, count: int) -> int:
    """Taps come every seven frames. One is seen if a poll finds the button newly down there."""
    places = [(60 + 70 * (tap % 8), 60 + tap % 200) for tap in range(count)]
    start_s = time.monotonic()
    for tap, (x, y) in enumerate(places):
        on.play(f"down 0 {x} {y}", "frame", "up 0")
        time.sleep(max(0, start_s + 7.013 * (tap + 1) / fps - time.monotonic()))
    time.sleep(1)
    polls = on.probe.events("poll")
    presses = [now for before, now in zip(polls, polls[1:]) if now.left and not before.left]
    return (Counter((round(poll.x), round(poll.y)) for poll in presses) & Counter(places)).total()


def spin_demo(folder: Path, tic_count: int) -> Path:
    """A demo for Doom, of turning on the spot."""
    header = bytes([109, 2, 1, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0])
    path = folder / "spin.lmp"
    path.write_bytes(header + bytes([0, 0, 2, 0]) * tic_count + b"\x80")
    return path


def doom_fps(name: str) -> Figures:
    """Chocolate Doom draws a demo as fast as it can."""
    with scratch_rig() as rig:
        demo, log = spin_demo(rig.folder, 400), rig.folder / "doom.log"
        game = f"chocolate-doom -nosound -nogui -iwad freedoom1.wad -timedemo {demo} >{log} 2>&1"
        log.touch()
        launch(name, rig, rig.wayland_host(), ["sh", "-c", game], [])
        time.sleep(3)
        found = wait_until(lambda: re.search(r"\(([\d.]+) fps", log.read_text()), "Doom", 120)
        return {"Chocolate Doom (fps)": float(found[1])}


def crowd(factor: int) -> Figures:
    """tapbooth with 50 controls, 2 regions and a subscriber, all times `factor`."""
    flags = ["--set=overlay.show=show", "--set=touch.px_per_mm=1", "--set=menu.handle_ms=0"]
    for index in range(50 * factor):
        place = f"x={index % 100 * 11}", f"y={index // 100 * 11}"
        flags += [f"--set=control.{index}.{value}" for value in place]
    flags += [f"--set=region.{index}.rect={index * 20} 0 10 10" for index in range(2 * factor)]
    with stage("tapbooth", flags=tuple(flags)) as on:
        for _ in range(factor):
            on.rig.spawn(TAPBOOTHCTL, "subscribe", stdout=subprocess.DEVNULL).clean_statuses.add(1)
        return {"CPU per event (µs)": sweep(on)[0]}
