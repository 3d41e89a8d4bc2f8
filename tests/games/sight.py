"""Reads a real game's state off its picture. Pictures are arrays of rows of RGB."""

import random

import numpy
import pytest

from harness import wait_equal, wait_until
from harness.picture import CURSOR, box

LOADING_S = 120


def start(rig, profile, *game, mode="1280x800", px_per_mm=6, env=None, controls=True):
    """The game with its controls showing, once it has a window."""
    # Games answer SIGTERM with a question.
    settings = {"output.mode": mode, "touch.px_per_mm": px_per_mm, "game.stop_timeout_ms": 100}
    flags = ["--profile", profile, *(["--touch"] if controls else [])]
    booth = rig.booth(*game, flags=flags, settings=settings, env=env)
    wait_until(lambda: booth.status("game.window"), "the game's window", LOADING_S)
    return booth


def look(booth):
    return numpy.asarray(booth.screenshot(), dtype=float)


def part(picture, x, y, width, height):
    return picture[y:y + height, x:x + width]


def differs(before, after):
    """True for each pixel that plainly changed."""
    return abs(before - after).max(axis=2) > 24


def share(picture, colour):
    return (~differs(picture, numpy.array(colour))).mean()


def green_share(picture):
    red, green, blue = picture.transpose(2, 0, 1)
    return ((green >= red * 0.9) & (green > blue + 30)).mean()


def colour_of(booth, area):
    return tuple(round(level) for level in part(look(booth), *area).mean(axis=(0, 1)))


def wait_for_colour(booth, area, colour):
    """Waits until the area has about that colour on average."""
    wait_equal(lambda: colour_of(booth, area), pytest.approx(colour, abs=14), LOADING_S)


def settled(booth, frames=5):
    """A picture that hardly changes over a few frames."""
    def steady():
        before = look(booth)
        booth.wait_frames(frames)
        after = look(booth)
        return differs(before, after).mean() < 0.01 and [after]

    return wait_until(steady, "a steady picture")[0]


def changes(booth, command, area, least):
    """Runs one command, and waits for that share of the area to change."""
    before = part(look(booth), *area)
    booth.do(command)
    wait_until(
        lambda: differs(before, part(look(booth), *area)).mean() > least, f"{command} to work")


def locate(patch, picture):
    """The top left corner of the patch in the picture, or None. Rain and waves are tolerated."""
    patch, picture = patch.mean(axis=2), picture.mean(axis=2)

    def correlate(image, kernel):
        spectrum = numpy.fft.rfft2(image) * numpy.fft.rfft2(kernel, image.shape).conj()
        return numpy.fft.irfft2(spectrum, image.shape)

    error = correlate(picture**2, numpy.ones_like(patch)) - 2 * correlate(picture, patch)
    error = (error + (patch**2).sum()) / patch.size
    y, x = numpy.unravel_index(error.argmin(), error.shape)
    return (int(x), int(y)) if error[y, x] < patch.var() / 2 else None


def find_cursor(booth):
    """The corner of a small white block that is alone on black, or None."""
    picture = booth.status("picture")
    x, y, width, height = (int(picture[key]) for key in ("x", "y", "width", "height"))
    found = box(booth.screenshot().crop((x, y, x + width, y + height)), CURSOR)
    return (found[0] + x, found[1] + y) if found and max(found[2:]) < 20 else None


def cursor_errors_px(booth, taps, game_width_px):
    """How far such a cursor ends from each of some random taps, in the game's own pixels."""
    booth.do("set touch.double_tap_ms 0")
    picture = booth.status("picture")
    chance = random.Random(taps)
    errors = []
    for _ in range(taps):
        x = int(picture["x"] + chance.uniform(0.06, 0.94) * picture["width"])
        y = int(picture["y"] + chance.uniform(0.06, 0.94) * picture["height"])
        booth.do(f"tap {x} {y}", "wait idle")

        def error_px():
            found = find_cursor(booth) or (-1000, -1000)
            return max(abs(found[0] - x), abs(found[1] - y)) * game_width_px / picture["width"]

        wait_until(lambda: error_px() < 30, f"the cursor to come to {x},{y}")
        errors.append(error_px())
    print("errors:", *(round(error, 1) for error in errors))
    return errors
