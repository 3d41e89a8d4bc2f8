"""Reads a real game's state off its picture. Pictures are arrays of rows of RGB."""

import numpy

from harness import wait_until

LOADING_S = 120


def start(rig, profile, *game, mode="1280x800", px_per_mm=6, env=None):
    """The game with its controls showing, once it has a window."""
    # Games answer SIGTERM with a question.
    settings = {"output.mode": mode, "touch.px_per_mm": px_per_mm, "game.stop_timeout_ms": 100}
    booth = rig.booth(*game, flags=["--touch", "--profile", profile], settings=settings, env=env)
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
