"""Touchscreens that are mounted wrongly, and a person who touches the marks on them."""

from .menu import targets
from .waiting import wait_until

# Where each reports a finger that is at x, y. All are fractions of the screen.
FAULTS = {
    "none": lambda x, y: (x, y),
    "90": lambda x, y: (y, 1 - x),
    "180": lambda x, y: (1 - x, 1 - y),
    "270": lambda x, y: (1 - y, x),
    "mirrored": lambda x, y: (1 - x, y),
    "mirrored-90": lambda x, y: (y, x),
    "mirrored-180": lambda x, y: (x, 1 - y),
    "mirrored-270": lambda x, y: (1 - y, 1 - x),
    "offset": lambda x, y: (0.8 * x + 0.15, 0.9 * y - 0.05),
}


def reported_px(fault, glass_px, size_px):
    fractions = FAULTS[fault](*(value / side for value, side in zip(glass_px, size_px)))
    return tuple(round(fraction * side) for fraction, side in zip(fractions, size_px))


def touch_the_marks(booth, tap, timeout_s=20):
    """`tap` gets the middle of each."""
    mark = None

    def next_mark():
        found = targets(booth).get("calibrate-mark")
        return found and found["state"] == "locked" and found != mark and found

    for _ in range(5):
        mark = wait_until(next_mark, "a mark", timeout_s)
        tap((mark["x"] + mark["width"] / 2, mark["y"] + mark["height"] / 2))
