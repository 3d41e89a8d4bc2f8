"""What the features that draw or copy much take, on a small screen and on a large one."""

import statistics
import subprocess
import time
from collections.abc import Callable

from contestants import scratch_rig, stage
from harness import TAPBOOTHCTL, wait_until
from harness.public import start_public, wait_for_start
from measures import Figures

SCREENS = {"1280x800": 6, "3840x2160": 11}  # px/mm
HOMES = {"1 MB": (1, 10), "1 GB": (200, 10000)}  # folders, and files of 100 kB


def taken_ms(work: Callable[[], object]) -> float:
    began_s = time.monotonic()
    work()
    return (time.monotonic() - began_s) * 1000


def through_the_socket(screen: str) -> Figures:
    """A reply comes once the panel has drawn."""
    settings = {"output.mode": screen, "touch.px_per_mm": SCREENS[screen]}
    with scratch_rig() as rig:
        booth = rig.booth("openttd", "-v", "sdl", "-s", "null", "-m", "null", "-x", "-g", "-G", "1",
                          settings={**settings, "game.stop_timeout_ms": 100})
        booth.script("wait window", "wait still 500 0 200 20 60000")
        env = {**rig.env, **booth.env}

        def shot_ms(*command: object) -> float:
            words = [*map(str, command), str(rig.folder / "shot.png")]
            return statistics.median(
                taken_ms(lambda: subprocess.run(words, env=env, check=True, capture_output=True))
                for _ in range(3))

        figures = {"screenshot (ms)": shot_ms(TAPBOOTHCTL, "screenshot"),
                   "grim (ms)": shot_ms("grim")}
        figures["open the menu (ms)"] = taken_ms(lambda: booth.do("key menu", "status"))
        for title, name in ("open the keyboard", "menu-keyboard"), ("tap a key", "key-Shift_L"):
            tap = "tap %d %d 0" % booth.control_centre(name)
            figures[f"{title} (ms)"] = taken_ms(lambda: booth.do(tap))
    return figures


def cpu_per_frame_ms(screen: str, is_enlarged: bool) -> float:
    """The game changes all of its picture in each frame."""
    width, height = map(int, screen.split("x"))
    flags = f"--set=touch.px_per_mm={SCREENS[screen]}", "--set=menu.handle_ms=0"
    with stage("tapbooth", size=(width, height), flags=flags, refresh_hz=30) as on:
        on.probe.do("paint 1 1 1")
        if is_enlarged:
            on.rig.run(TAPBOOTHCTL, "key", "enlarge", status=0)
        time.sleep(0.5)
        first, before_us = on.host.events("refresh")[-1], on.cpu_us()
        time.sleep(2)
        frame_count = on.host.events("refresh")[-1].lower - first.lower
        return float(on.cpu_us() - before_us) / int(frame_count) / 1000


def on_a_screen(screen: str) -> Figures:
    return {**through_the_socket(screen),
            "CPU per frame (ms)": cpu_per_frame_ms(screen, False),
            "CPU per frame, enlarged (ms)": cpu_per_frame_ms(screen, True)}


def visit_reset(home: str) -> Figures:
    folder_count, file_count = HOMES[home]
    with scratch_rig() as rig:
        for number in range(file_count):
            rig.write(f"home/saves/{number % folder_count}/{number}", "x" * 100000)
        booth = start_public(rig)
        wait_for_start(booth, 1)

        def restart() -> None:
            booth.do("restart")
            wait_until(lambda: booth.status("game.window"), "the next visit")

        return {"from a visit's end to the next window (ms)": taken_ms(restart)}
