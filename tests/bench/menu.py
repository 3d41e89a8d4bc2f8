"""The time from a swipe's end to the refresh that shows the menu, with no panel running before."""

import time

from contestants import stage
from harness.process import descendants
from measures import Figures

SWIPES_MS = {"an instant swipe": 0, "a swipe of 80 ms": 80}
MOVE_COUNT = 10
# From the top, the card lies across the pixel that the host logs: the middle, a quarter down.
FLAGS = ("--set=menu.side=top", "--set=menu.handle_ms=0", "--set=touch.px_per_mm=6")


def is_of_the_card(rgb: int) -> bool:
    """The probe's colours are pure, even when dimmed."""
    return all(rgb.to_bytes(3))


def appearance_ms(language: str, swipe_ms: int) -> float:
    flags = (*FLAGS, f"--set=overlay.language={language}")
    with stage("tapbooth", fps=60, size=(1280, 800), flags=flags, refresh_hz=60) as on:
        assert "tapbooth-panel" not in descendants(on.process.pid).values()
        on.host.forget()
        on.play("down 0 640 1")
        for move in range(1, MOVE_COUNT + 1):
            time.sleep(swipe_ms / 1000 / MOVE_COUNT)
            on.play(f"move 0 640 {12 * move}")
        on.play("up 0")
        time.sleep(1)
        lifted_us = on.host.events("done")[-1].began_us
        shown = next(each for each in on.host.events("refresh") if is_of_the_card(each.upper))
        return float(shown.at_us - lifted_us) / 1000


def from_cold(language: str) -> Figures:
    return {f"after {name} (ms)": appearance_ms(language, ms) for name, ms in SWIPES_MS.items()}
