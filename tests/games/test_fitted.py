"""Real games that tapbooth does not know, after `tapboothctl fit`.

The map's travel is measured here by matching large patches at full size, which shares nothing with
the way fit measures it. With -s, each game prints its row of the table in docs/fitting.md.
"""

import time

import numpy
import pytest

from catalogue import MAPS, launch, open_map
from harness import wait_until
from sight import look, part

pytestmark = pytest.mark.slow

PAN_PX, PATCH_PX = 200, 112


def matcher(picture):
    """A function from a patch to where the picture correlates best with it, and how well."""
    def correlate(spectrum, kernel):
        product = spectrum * numpy.fft.rfft2(kernel, picture.shape).conj()
        return numpy.fft.irfft2(product, picture.shape)[:-PATCH_PX, :-PATCH_PX]

    box, spectrum = numpy.ones((PATCH_PX, PATCH_PX)), numpy.fft.rfft2(picture)
    energy = correlate(numpy.fft.rfft2(picture**2), box) - correlate(spectrum, box)**2 / box.size
    contrast = numpy.sqrt(energy + box.size)

    def match(patch):
        patch = patch - patch.mean()
        likeness = correlate(spectrum, patch) / contrast
        y, x = numpy.unravel_index(likeness.argmax(), likeness.shape)
        return numpy.array([x, y]), likeness[y, x] / numpy.sqrt((patch**2).sum() + 1)

    return match


def travel_px(before, after, view, start):
    """How far the map went near `start`: the median of the most patches that agree."""
    x, y, width, height = view
    corners = [numpy.array([left, top]) for left in range(x, x + width - PATCH_PX, 70)
               for top in range(y, y + height - PATCH_PX, 70)
               if numpy.median(part(before, left, top, PATCH_PX, PATCH_PX)) > 8]  # not unexplored
    corners.sort(key=lambda corner: numpy.hypot(*(corner + PATCH_PX // 2 - start)))
    match, shifts = matcher(after), []
    for corner in corners[:9]:
        found, likeness = match(part(before, *corner, PATCH_PX, PATCH_PX))
        shifts += [found - corner] if likeness > 0.5 else []
    assert shifts, "the map is lost from sight"
    shifts = numpy.array(shifts)
    groups = [shifts[abs(shifts - shift).max(axis=1) < 20] for shift in shifts]
    return numpy.median(max(groups, key=len), axis=0)


def at_rest(booth):
    booth.do("wait idle", "sleep 800")  # a map may glide on, and its water never rests
    return numpy.asarray(booth.screenshot().convert("L"), dtype=float)


def pan_back_and_forth(booth, view, axis):
    """The travel of two pans. One before them makes room, in case the map ends there."""
    middle = numpy.array(view[:2]) + numpy.array(view[2:]) // 2
    pictures, travels = [], []
    for sign in -1, 1, -1:
        start, end = middle - sign * axis * PAN_PX // 2, middle + sign * axis * PAN_PX // 2
        booth.do("pan %d %d %d %d 500" % (*start, *end))
        pictures.append(at_rest(booth))
        travels += [travel_px(*pictures[-2:], view, start)] if len(pictures) > 1 else []
    return travels


def pressed_buttons(listener):
    listener.send("sleep 0")
    events = iter(listener.read, {"ok": True})
    return {event["button"] for event in events if event["event"] == "button"}


def fit_and_pan(rig, name):
    booth = open_map(rig, name, known=False)
    listener = booth.connect()
    listener.do("subscribe pointer")
    began = time.monotonic()
    result = booth.ctl("fit", timeout=90)
    took_s = time.monotonic() - began
    print(result.stderr, result.stdout)
    rig.write("fitted.ini", result.stdout)
    assert result.returncode == 0
    assert "button-left" not in pressed_buttons(listener)

    headings = numpy.array([(1, 0), (-1, 0), (0, 1), (0, -1)])
    travels = numpy.vstack(
        [pan_back_and_forth(booth, MAPS[name].view, axis) for axis in headings[::2]])
    settings, buttons = booth.do("get")["settings"], pressed_buttons(listener)
    print("|", name, "|", settings["pan.style"], *buttons, "|",
          *(f"{along:.0f}" for along in (travels * headings).sum(axis=1)), f"| {took_s:.0f} s |")
    assert buttons <= {settings["pan.button"]} - {"button-left"}
    assert numpy.hypot(*(travels - headings * PAN_PX).T).max() <= 0.2 * PAN_PX


def test_after_fit_openttd_follows_the_fingers(rig):
    fit_and_pan(rig, "openttd")


def test_fit_finds_nothing_in_a_games_menu(rig):
    booth = launch(rig, "7kaa", "-noaudio", known=False)
    wait_until(lambda: part(look(booth), 400, 150, 500, 500).mean() > 30, "the menu")
    before = booth.do("get")
    assert "Found nothing" in booth.ctl("fit", status=2, timeout=90).stderr
    assert booth.do("get") == before and not booth.status("match.saved")
