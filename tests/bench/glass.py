"""The time from a finger's motion to the refresh that shows it."""

import statistics
import sys
import time
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache

from contestants import Stage, bare_stage, stage
from harness import wait_until
from harness.events import Event
from harness.paths import BUILD
from measures import Figures

MOVE_PERIOD_S = 0.002
SIZE = 800, 600  # small, since OpenGL is emulated
FIRST_SECOND = 500  # moves
GPU_MS, GPU_NOISE_PERCENT = 4, 25
GPU = f"gpu {GPU_MS} {GPU_NOISE_PERCENT} 0"
TRIAL_S = 2  # in the search for sway's best tuning


@dataclass(frozen=True)
class Case:
    refresh_hz: int
    cost_ms: int
    sdl_driver: str = ""  # with none, the game is the ideal client

    def __str__(self) -> str:
        games = {"wayland": "SDL, native", "x11": "SDL, Xwayland"}
        return games.get(self.sdl_driver, f"ideal client, {self.refresh_hz} Hz, {self.cost_ms} ms")


GAMES = [Case(60, 3, "wayland"), Case(60, 3, "x11"), Case(60, 3)]
COSTS = [Case(60, 8), Case(90, 3), Case(120, 1)]
CONTESTANTS = ["tapbooth", "tapbooth, off", "sway", "sway, tuned", "labwc"]


def sway_flags(output_ms: int, window_ms: int) -> tuple[str, ...]:
    return f"output * max_render_time {output_ms}", f"for_window [all] max_render_time {window_ms}"


@cache
def tune_sway(case: Case) -> tuple[str, ...]:
    """The shortest pair of its two times with which it keeps up."""
    period_ms = 1000 // case.refresh_hz

    def missed_percent(output_ms: int, window_ms: int) -> float:
        trial = play("sway", sway_flags(output_ms, window_ms), case, TRIAL_S)
        # A frame that always misses its refresh takes the next, and so repeats no picture.
        is_behind = trial["median (ms)"] > output_ms + window_ms + period_ms * (
            2 if case.sdl_driver else 1)
        return 100 if is_behind else trial["missed (%)"]

    for total_ms in range(GPU_MS + case.cost_ms + 2, 2 * period_ms):
        for output_ms in range(GPU_MS + 2, min(total_ms - case.cost_ms, GPU_MS + 3) + 1):
            times_ms = output_ms, total_ms - output_ms
            percent = missed_percent(*times_ms)
            # A near miss has a second try, since it may have been a hiccup of the machine's.
            if percent == 0 or percent < 10 and missed_percent(*times_ms) == 0:
                print(f"{case}: sway's max_render_time is {times_ms}", file=sys.__stderr__)
                return sway_flags(*times_ms)
    return ()


def colour_of(move: int) -> int:
    """As the painter shows its place. Places never repeat, and their colours rise."""
    return (200 + move // 400) << 12 | 150 + move % 400


@contextmanager
def game_stage(name: str, flags: tuple[str, ...], case: Case) -> Iterator[Stage]:
    if not case.sdl_driver:
        with stage(name, size=SIZE, flags=flags, refresh_hz=case.refresh_hz, gpu=GPU) as on:
            yield on
        return
    game = ["env", f"SDL_VIDEODRIVER={case.sdl_driver}", str(BUILD / "tests/clients/sdl-game"),
            str(case.cost_ms)]
    with bare_stage(name, game, SIZE, flags, case.refresh_hz, gpu=GPU) as on:
        # Only the game's count of frames rises by so little.
        wait_until(lambda: len({each.lower for each in on.host.events("refresh")
                                if 0 < each.lower < 10000}) > 5, "the game's first frames")
        yield on


def drag(on: Stage, move_count: int) -> list[int]:
    """Returns when each move was sent."""
    on.host.forget()
    start_s = time.monotonic()
    for move in range(move_count):
        # Mid-pixel, since SDL takes a touch as a fraction of its window and rounds down.
        on.play("move 0 %d.5 %d.5" % divmod(colour_of(move), 1 << 12))
        time.sleep(max(0, start_s + (move + 1) * MOVE_PERIOD_S - time.monotonic()))
    wait_until(lambda: on.host.events("refresh", upper=colour_of(move_count - 1)), "the last move")
    return [event.began_us for event in on.host.events("done")[::2]]


def judge(sent_us: list[int], refreshes: list[Event]) -> Figures:
    colours = [refresh.upper for refresh in refreshes]
    delays_ms = [(refreshes[bisect_left(colours, colour_of(move))].at_us - at_us) / 1000
                 for move, at_us in enumerate(sent_us)]
    frames = [refresh.lower for refresh in refreshes
              if sent_us[FIRST_SECOND] < refresh.at_us < sent_us[-1]]
    repeats = [now == before for before, now in zip(frames, frames[1:])]
    return {
        "median (ms)": statistics.median(delays_ms[FIRST_SECOND:]),
        "first second (ms)": statistics.median(delays_ms[:FIRST_SECOND]),
        "missed (%)": 100 * statistics.mean(repeats),
    }


def play(name: str, flags: tuple[str, ...], case: Case, length_s: float) -> Figures:
    with game_stage(name, flags, case) as on:
        on.play("down 0 190 100")
        for step in range(1, 11):
            time.sleep(0.02)
            on.play(f"move 0 190 {100 + 5 * step}")
        if not case.sdl_driver:
            on.probe.do(f"paint {case.cost_ms} {case.cost_ms} 1")
        on.host.wait_for("done", 23)
        sent_us = drag(on, int(length_s / MOVE_PERIOD_S))
        return judge(sent_us, on.host.events("refresh"))


def measure(contestant: str, case: Case) -> Figures:
    name, _, variant = contestant.partition(", ")
    flags = ("--set=output.draw_late=false",) if variant == "off" else ()
    figures = play(name, tune_sway(case) if variant == "tuned" else flags, case, 3.5)
    return {f"{case}: {name}": value for name, value in figures.items()}


PICTURES = {
    "800x600, linear": (),
    "800x600, nearest": ("--set=picture.filter=nearest",),
    "800x600, linear, controls over it": (
        "--profile=fps", "--set=overlay.show=show", "--set=touch.px_per_mm=9"),
    "full size": ("--set=picture.size=1920x1200",),
    "full size, controls over it": (
        "--profile=fps", "--set=overlay.show=show", "--set=touch.px_per_mm=9",
        "--set=picture.size=1920x1200"),
}


def composing(picture: str) -> Figures:
    """A game that changes all of its picture each frame, on a 1920x1200 display."""
    flags = ("--set=picture.size=800x600", "--set=menu.handle_ms=0", *PICTURES[picture])
    with stage("tapbooth", size=(1920, 1200), flags=flags, refresh_hz=30) as on:
        on.probe.do("paint 1 1 1")
        time.sleep(0.5)
        first, before_us = on.host.events("refresh")[-1], on.cpu_us()
        time.sleep(3)
        frame_count = on.host.events("refresh")[-1].lower - first.lower
        return {"CPU per frame (ms)": (on.cpu_us() - before_us) / frame_count / 1000}
