"""What a player does in most games, by fingers alone, and how to see that it worked."""

from contextlib import contextmanager

import numpy
import pytest
from PIL import Image, ImageFilter

from harness import wait_equal, wait_until
from harness.menu import choose
from sight import differs, locate, look, part

KEY_NAMES = {" ": "space", "\n": "Return", "\b": "BackSpace"}


@contextmanager
def causes(booth, area, least):
    """Waits for that share of the area to change. Choose one that is still when left alone."""
    before = part(look(booth), *area)
    yield
    wait_until(lambda: differs(before, part(look(booth), *area)).mean() > least,
               f"a change in {area}")


@contextmanager
def hovering(booth, x, y):
    """Two fingers land, one lifts, and the other rests there. Nothing is pressed."""
    presses = booth.ask("stats")["presses"]
    booth.do("touch down 1 600 300 down 2 700 300", "touch up 2", f"touch move 1 {x + 1} {y}",
             f"touch after 50 move 1 {x} {y}")
    yield
    booth.do("touch up 1", "wait idle")
    assert booth.ask("stats")["presses"] == presses


def reads_tip(booth, x, y, area, least=0.2):
    before = part(look(booth), *area)
    with hovering(booth, x, y):
        wait_until(lambda: differs(before, part(look(booth), *area)).mean() > least, "the tip")


def types(booth, text):
    """Opens the menu's keyboard, taps those keys, and closes it."""
    choose(booth, "menu-keyboard")
    booth.press(*(f"key-{KEY_NAMES.get(letter, letter)}" for letter in text), "keyboard-close")


def wait_for_file(folder, pattern):
    def written():
        return [path for path in folder.rglob(pattern) if path.stat().st_size]

    return wait_until(written, pattern)[0]


def quits(booth, x, y):
    """Taps the game's own button. The game may end before the tap's reply."""
    booth.control.send(f"tap {x} {y}")
    status = booth.process.wait(60)
    assert status == 0, status


def pans(booth, landmark, dx, dy, at=(640, 400), within_px=None, duration_ms=800):
    """The landmark follows two fingers, to within a fifth of their way unless told."""
    patch = part(look(booth), *landmark)
    booth.do(f"pan {at[0]} {at[1]} {at[0] + dx} {at[1] + dy} {duration_ms}", "wait idle")
    goal = pytest.approx((landmark[0] + dx, landmark[1] + dy),
                         abs=within_px or numpy.hypot(dx, dy) / 5)
    for _ in "on its way", "at rest":
        wait_equal(lambda: locate(patch, look(booth)), goal)
        booth.do("sleep 700")


def blurred(image):
    """Fine detail would match only at the exact size."""
    return numpy.asarray(image.filter(ImageFilter.GaussianBlur(3)), dtype=float)


def growth(patch, picture):
    """How much larger the patch shows in the picture, from a half to three times; or None."""
    image = Image.fromarray(patch.astype(numpy.uint8))
    picture = blurred(Image.fromarray(picture.astype(numpy.uint8)))

    def mismatch(factor):
        size = round(image.width * factor), round(image.height * factor)
        scaled = blurred(image.resize(size, Image.BILINEAR))
        place = locate(scaled, picture)
        found = place and part(picture, *place, *size)
        fits = place and found.shape == scaled.shape
        return ((found - scaled) ** 2).mean() if fits else numpy.inf

    best = min(numpy.geomspace(0.5, 3, 37), key=mismatch)
    return best if mismatch(best) < numpy.inf else None


def zooms(booth, landmark, factor, within=0.25):
    """The landmark grows about as two fingers on it spread."""
    x, y, width, height = landmark
    patch = part(look(booth), *landmark)
    booth.do(f"pinch {x + width // 2} {y + height // 2} 200 {round(200 * factor)} 600", "wait idle")
    wait_equal(lambda: growth(patch, look(booth)), pytest.approx(factor, rel=within), 60)
