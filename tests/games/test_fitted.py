"""Real games that tapbooth does not know. With -s, each prints its row for docs/fitting.md."""

import time

import numpy
import pytest

from catalogue import MAPS, launch, open_map
from fingers import growth
from harness import wait_until
from harness.menu import choose
from sight import look, part
from travel import HEADINGS, PAN_PX, at_rest, follows, in_words, pan_each_way, shows

pytestmark = pytest.mark.slow

FIT_S = 20


class Miss(AssertionError):
    """The map does not follow the fingers, though no harm was done."""


def pressed(listener):
    """The keys and buttons since the last time."""
    listener.send("sleep 0")
    events = iter(listener.read, {"ok": True})
    return {event[kind] for event in events for kind in ("key", "button") if event["event"] == kind}


def means_of(booth):
    settings = booth.do("get")["settings"]
    style = settings["pan.style"]
    extra = {"edges": "", "wheel": "", "keys": settings["pan.left"], "taps": settings["pan.left"]}
    return f"{style} {extra.get(style, settings['pan.button'])}".strip()


def fit_by_the_card(booth):
    """Whether it succeeds, with a player who agrees to everything."""
    if not shows(booth, "fit-start"):
        choose(booth, "menu-fit")  # on a busy machine, the card has gone by the sixth pan
    booth.press("fit-start")
    for control in "fit-yes", "fit-keep":
        wait_until(lambda: shows(booth, "fit-yes") or shows(booth, "fit-keep")
                   or (booth.status("message") or "").startswith(("Found nothing", "Stopped")),
                   "the fit", FIT_S + 2)
        if shows(booth, control):
            booth.press(control)
            wait_until(lambda: not shows(booth, control), "the card to go")
            if control == "fit-keep":
                return True
    return False


def third_pinch(booth, view):
    """How much the picture grows in a spread to twice the span, if a zoom is known by then."""
    x, y = view[0] + view[2] // 2, view[1] + view[3] // 2
    for spans in "200 400", "400 200":
        booth.do(f"pinch {x} {y} {spans} 600")
        at_rest(booth)
    if booth.do("get touch.pinch_step_percent")["layer"] == "shipped":
        return "-"
    patch = part(look(booth), x - 100, y - 70, 200, 140)
    booth.do(f"pinch {x} {y} 200 400 600")
    at_rest(booth)
    factor = growth(patch, look(booth))
    booth.do(f"pinch {x} {y} 400 200 600")
    at_rest(booth)
    return f"{factor:.1f}" if factor else "not measured"


def play_unknown(rig, name):
    booth, view = open_map(rig, name, known=False), MAPS[name].view
    listener = booth.connect()
    listener.do("subscribe pointer key")

    def keep_picture(stage):
        booth.screenshot().save(rig.folder / f"{name}-{stage}.png")

    keep_picture("0-found")
    first = pan_each_way(booth, view)
    room = pan_each_way(booth, view, HEADINGS[1::2])  # in case the map ends where it began
    is_learnt = booth.do("get pan.style")["layer"] == "learnt"
    has_card = not is_learnt and shows(booth, "fit-start")
    unasked = first if has_card else pan_each_way(booth, view)
    keep_picture("1-panned")
    furthest_px = numpy.nanmax([0, *numpy.hypot(*numpy.vstack([first, room, unasked]).T)])
    row = [name, means_of(booth) if is_learnt else "nothing", in_words(unasked),
           f"{furthest_px:.0f}"]
    assert pressed(listener) <= {"button-middle"}

    pinched = "" if has_card else third_pinch(booth, view)
    assert pressed(listener) <= {"button-middle"}
    if name == "freeciv":
        booth.do("key Escape")  # the middle drag has opened a menu, and Fit asks for none
    keep_picture("2-unfitted")
    began = time.monotonic()
    is_fitted = fit_by_the_card(booth) if has_card else booth.ctl("fit", timeout=FIT_S + 1).stdout
    row += ["card" if has_card else "command", f"{time.monotonic() - began:.0f} s"]
    keep_picture("3-fitted")
    assert "button-left" not in pressed(listener)
    if is_fitted:
        pan_each_way(booth, view, HEADINGS[1::2])  # makes room, in case the map ends here
    fitted = pan_each_way(booth, view) if is_fitted else unasked
    row += [means_of(booth), in_words(fitted)] if is_fitted else ["nothing", "-"]
    print("\n|", " | ".join([*row, pinched or third_pinch(booth, view)]), "|",
          follows(unasked), follows(fitted))
    if furthest_px > 2.5 * PAN_PX or not follows(fitted if has_card else unasked):
        raise Miss(row)


def test_openttd_is_safe_at_first_and_follows_after_the_card(rig):
    play_unknown(rig, "openttd")


def test_fit_finds_nothing_in_a_games_menu(rig):
    booth = launch(rig, "7kaa", "-noaudio", known=False)
    wait_until(lambda: part(look(booth), 400, 150, 500, 500).mean() > 30, "the menu")
    before = booth.do("get")
    assert "Found nothing" in booth.ctl("fit", status=2, timeout=FIT_S + 1).stderr
    assert booth.do("get") == before and not booth.status("match.saved")
