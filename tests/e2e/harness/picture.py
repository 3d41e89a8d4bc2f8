"""Screenshots, and the colours of tests/clients/picture.h."""

import numpy
from PIL import Image

RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)
POPUP, DIALOG, CURSOR, BLACK = (255, 0, 255), (0, 255, 255), (255, 255, 255), (0, 0, 0)


def screenshot(rig, display, cursor):
    """A PIL image of a Wayland display, as the player sees it. The file stays with the test."""
    path = rig.new_path("screenshot", ".png")
    command = ["grim", "-l", "1", *(["-c"] if cursor else []), path]
    rig.run(*command, env={"WAYLAND_DISPLAY": display}, status=0)
    return Image.open(path).convert("RGB")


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
