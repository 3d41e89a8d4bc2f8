"""Pans and pinches a real game, and measures what its map did.

It matches large patches of two screenshots at full size, which shares nothing with the watcher.
"""

import numpy
from PIL import ImageFilter

from harness import wait_until
from sight import part

PAN_PX, PATCH_PX = 200, 112
BLUR = ImageFilter.GaussianBlur(2)  # in perspective, fine detail does not keep its size
HEADINGS = numpy.array([(1, 0), (-1, 0), (0, 1), (0, -1)])


def is_detailed(patch):
    return numpy.median(patch) > 8 and patch.std() > 3  # neither unexplored nor plain


def matcher(picture):
    """A function from a patch to the one place in the picture that is like it, or None."""
    def correlate(spectrum, kernel):
        product = spectrum * numpy.fft.rfft2(kernel, picture.shape).conj()
        return numpy.fft.irfft2(product, picture.shape)[:-PATCH_PX, :-PATCH_PX]

    box, spectrum = numpy.ones((PATCH_PX, PATCH_PX)), numpy.fft.rfft2(picture)
    energy = correlate(numpy.fft.rfft2(picture**2), box) - correlate(spectrum, box)**2 / box.size
    contrast = numpy.sqrt(energy + box.size)

    def match(patch):
        patch = patch - patch.mean()
        likeness = correlate(spectrum, patch) / contrast / numpy.sqrt((patch**2).sum() + 1)
        y, x = numpy.unravel_index(likeness.argmax(), likeness.shape)
        best = likeness[y, x]
        likeness[max(0, y - 20):y + 20, max(0, x - 20):x + 20] = 0
        is_alone = 1 - likeness.max() > 1.3 * (1 - best) + 0.02  # tiles and waves repeat
        return numpy.array([x, y]) if best > 0.6 and is_alone else None

    return match


def travel_px(before, after, view, start):
    """How far the map went near `start`: the median of the most patches that agree, or NaN."""
    x, y, width, height = view
    corners = [numpy.array([left, top]) for left in range(x, x + width - PATCH_PX, 70)
               for top in range(y, y + height - PATCH_PX, 70)
               if is_detailed(part(before, left, top, PATCH_PX, PATCH_PX))]
    corners.sort(key=lambda corner: numpy.hypot(*(corner + PATCH_PX // 2 - start)))
    match, shifts = matcher(after), []
    for corner in corners[:60]:
        found = match(part(before, *corner, PATCH_PX, PATCH_PX))
        shifts += [] if found is None else [found - corner]
        if len(shifts) == 7:
            break
    if not shifts:
        return numpy.array([numpy.nan, numpy.nan])
    shifts = numpy.array(shifts)
    groups = [shifts[abs(shifts - shift).max(axis=1) < 30] for shift in shifts]
    return numpy.median(max(groups, key=len), axis=0)


def at_rest(booth):
    def is_watched():
        return booth.rig.run("pgrep", "--parent", booth.process.pid, "tapbooth-watche").stdout

    booth.do("wait idle")
    # While it shows its card it stays, but steers for 1.5 s at most.
    wait_until(lambda: not is_watched() or shows(booth, "fit-later") and booth.do("sleep 1500"),
               "the watcher to finish")
    booth.do("sleep 300")  # a map may glide on, and its water never rests
    picture = booth.screenshot()
    levels = picture.convert("L")
    if booth.status("game.executable") == "pingus":  # its grey sky is far off, and moves by half
        is_grey = picture.convert("HSV").getchannel("S").point(lambda level: 255 * (level < 35))
        levels.paste(60, mask=is_grey)
    return numpy.asarray(levels.filter(BLUR), dtype=float)


def shows(booth, control):
    return control in [each["name"] for each in booth.do("controls")["controls"]]


def pan_each_way(booth, view, headings=HEADINGS):
    """The map's travel in pans right, left, down and up."""
    middle = numpy.array(view[:2]) + numpy.array(view[2:]) // 2
    before, travels = at_rest(booth), []
    for heading in headings:
        start, end = middle - heading * PAN_PX // 2, middle + heading * PAN_PX // 2
        booth.do("pan %d %d %d %d 500" % (*start, *end))
        after = at_rest(booth)
        travels.append(travel_px(before, after, view, start))
        before = after
    return numpy.array(travels)


def follows(travels, within=0.25):
    return bool((numpy.hypot(*(travels - HEADINGS * PAN_PX).T) <= within * PAN_PX).all())


def in_words(travels):
    return ", ".join(f"{along:.0f}" for along in (travels * HEADINGS).sum(axis=1) + 0)
