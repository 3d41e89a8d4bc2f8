"""Finds the colours of tests/clients/picture.h in a screenshot."""

import numpy

RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)
POPUP, DIALOG, CURSOR, BLACK = (255, 0, 255), (0, 255, 255), (255, 255, 255), (0, 0, 0)


def box(image, *colours):
    """(x, y, width, height) around all pixels of those colours, or None."""
    pixels = numpy.asarray(image)
    found = numpy.any([(pixels == colour).all(axis=2) for colour in colours], axis=0)
    rows, columns = (numpy.flatnonzero(found.any(axis=axis)).tolist() for axis in (1, 0))
    if not rows:
        return None
    return columns[0], rows[0], columns[-1] - columns[0] + 1, rows[-1] - rows[0] + 1


def probe_box(image):
    """Where a probe's picture is, or None unless it shows whole and upright."""
    whole = box(image, RED, GREEN, BLUE, YELLOW)
    if not whole:
        return None
    x, y, width, height = whole
    corners = [
        image.getpixel((x + width * across // 8, y + height * down // 8))
        for down in (1, 7) for across in (1, 7)
    ]
    return whole if corners == [RED, GREEN, BLUE, YELLOW] else None
