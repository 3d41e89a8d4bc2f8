"""Measures what a real game's map did in a pan or a pinch.

It matches large patches of two screenshots at full size, which shares nothing with the watcher.
"""

import numpy
from PIL import Image, ImageFilter

from sight import part

PAN_PX, PATCH_PX = 200, 112
BLUR = ImageFilter.GaussianBlur(2)  # in perspective, fine detail does not keep its size
HEADINGS = numpy.array([(1, 0), (-1, 0), (0, 1), (0, -1)])


def is_detailed(patch):
    return (patch > 8).mean() > 0.2 and patch.std() > 3  # neither unexplored nor plain


def correlator(picture, shape=(PATCH_PX, PATCH_PX)):
    """A function from a patch to its likeness to each place in the picture, from -1 to 1."""
    def correlate(spectrum, kernel):
        product = spectrum * numpy.fft.rfft2(kernel, picture.shape).conj()
        return numpy.fft.irfft2(product, picture.shape)[:-shape[0], :-shape[1]]

    box, spectrum = numpy.ones(shape), numpy.fft.rfft2(picture)
    energy = correlate(numpy.fft.rfft2(picture**2), box) - correlate(spectrum, box)**2 / box.size
    contrast = numpy.sqrt(energy + box.size)

    def likeness(patch):
        patch = patch - patch.mean()
        return correlate(spectrum, patch) / contrast / numpy.sqrt((patch**2).sum() + 1)

    return likeness


def only_match(likeness):
    """The one place that is alike, or None."""
    y, x = numpy.unravel_index(likeness.argmax(), likeness.shape)
    best = likeness[y, x]
    likeness[max(0, y - 20):y + 20, max(0, x - 20):x + 20] = 0
    is_alone = 1 - likeness.max() > 1.3 * (1 - best) + 0.02  # tiles and waves repeat
    return numpy.array([x, y]) if best > 0.6 and is_alone else None


def travel_px(before, after, view, start):
    """How far the map went near `start`: the median of the most patches that agree, or NaN."""
    x, y, width, height = view
    corners = [numpy.array([left, top]) for left in range(x, x + width - PATCH_PX, 70)
               for top in range(y, y + height - PATCH_PX, 70)
               if is_detailed(part(before, left, top, PATCH_PX, PATCH_PX))]
    contrasts = [part(before, *corner, PATCH_PX, PATCH_PX).std() for corner in corners]
    # A faint wallpaper has twins everywhere.
    corners = [corner for corner, own in zip(corners, contrasts) if own > max(contrasts) / 4]
    corners.sort(key=lambda corner: numpy.hypot(*(corner + PATCH_PX // 2 - start)))
    match, shifts = correlator(after), []
    for corner in corners[:60]:
        found = only_match(match(part(before, *corner, PATCH_PX, PATCH_PX)))
        shifts += [] if found is None else [found - corner]
        if len(shifts) == 7:
            break
    if not shifts:
        return numpy.array([numpy.nan, numpy.nan])
    shifts = numpy.array(shifts)
    groups = [shifts[abs(shifts - shift).max(axis=1) < 30] for shift in shifts]
    return numpy.median(max(groups, key=len), axis=0)


def levels_of(image):
    return numpy.asarray(image, dtype=float)


def detail_of(image):
    return levels_of(image) - levels_of(image.filter(BLUR))


def growth(before, after, view):
    """How much larger the view's middle has become, from a third to three times; or NaN.

    The closer view is shrunk to match the other, since an enlarged one would lack its detail.
    """
    x, y, width, height = view
    middle = x + width // 8, y + height // 8, x + width * 7 // 8, y + height * 7 // 8
    images = [Image.fromarray(levels.astype(numpy.uint8)) for levels in (before, after)]
    factors = numpy.geomspace(1 / 3, 3, 71)

    def likeness(factor, read):
        patch, times = images[int(factor > 1)].crop(middle), 4 * max(factor, 1 / factor)
        size = round(patch.width / times), round(patch.height / times)
        patch = read(patch.resize(size, Image.BOX))
        return correlator(read(images[int(factor <= 1)].reduce(4)), patch.shape)(patch).max()

    # Detail comes first, since by its shading any small patch is like some part of a map.
    for read, least in (detail_of, 0.55), (levels_of, 0.5):
        likenesses = [likeness(factor, read) for factor in factors]
        best = numpy.argmax(likenesses)
        if likenesses[best] > least and 0 < best < len(factors) - 1:
            return factors[best]
    return numpy.nan


def shows(booth, control):
    return control in [each["name"] for each in booth.do("controls")["controls"]]


def at_rest(booth, game):
    """Its grey levels. A checked gesture's command has replied only once the watcher was done."""
    booth.do("wait idle", "sleep 300")  # a map may glide on, and its water never rests
    picture = booth.screenshot()
    levels = picture.convert("L")
    if game.has_grey_sky:
        is_grey = picture.convert("HSV").getchannel("S").point(lambda level: 255 * (level < 35))
        levels.paste(60, mask=is_grey)
    return numpy.asarray(levels.filter(BLUR), dtype=float)


def middle_of(game):
    return numpy.array(game.view[:2]) + numpy.array(game.view[2:]) // 2


def follows(travel, heading, step_px=(0, 0)):
    """Within a quarter of the fingers' way, or within half a step."""
    slack_px = numpy.maximum(PAN_PX / 4, numpy.array(step_px) / 2 + 1)  # both are in whole pixels
    return bool((abs(numpy.array(travel) - heading * PAN_PX) <= slack_px).all())
