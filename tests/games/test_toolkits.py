"""GTK and Qt on Wayland: their text fields open the keyboard, and they draw at the scale."""

import re
import sys
from pathlib import Path

import pytest

from harness import wait_equal, wait_until
from harness.menu import targets
from sight import LOADING_S

pytestmark = pytest.mark.slow

FORM = Path(__file__).with_name("programs") / "form.py"
ENV = {"GDK_BACKEND": "wayland", "GSK_RENDERER": "cairo", "GTK_A11Y": "none", "NO_AT_BRIDGE": 1,
       "QT_QPA_PLATFORM": "wayland"}
TOP_FIELD, BUTTON, FOCUSED_FIELD = (640, 120), (640, 400), (640, 620)


@pytest.fixture(params=["gtk3", "gtk4", "qt"])
def start(rig, request):
    def start(**settings):
        booth = rig.booth(sys.executable, FORM, request.param, rig.folder / "typed", env=ENV,
                          settings={"touch.px_per_mm": 6, **settings})
        booth.do(f"wait window {LOADING_S * 1000}")
        booth.do("wait idle")
        return booth

    return start


@pytest.mark.parametrize("toolkit, system",
                         [("gtk3", "wayland"), ("gtk3", "x11"), ("qt", "wayland")])
def test_a_script_types_any_text(rig, toolkit, system):
    text = "Zoë's #1 café: Привет, 日本語 €5"
    booth = rig.booth(sys.executable, FORM, toolkit, rig.folder / "typed",
                      env={**ENV, "GDK_BACKEND": system}, settings={"keyboard.layout": "fr"})
    booth.script(f"wait window {LOADING_S * 1000}", "wait still 0 0 1280 400 60000",
                 f"type {text}", "key Return")
    wait_until((rig.folder / "typed").exists, "the field's text")
    wait_equal((rig.folder / "typed").read_text, text)


def wait_for_keyboard(booth, shown):
    wait_equal(lambda: "key-Return" in targets(booth), shown)


def covers(booth, y):
    return any(key["y"] <= y < key["y"] + key["height"] for key in targets(booth).values())


@pytest.mark.parametrize("field", [TOP_FIELD, FOCUSED_FIELD], ids=["another", "focused"])
def test_a_name_costs_no_touch_but_the_fields_and_its_keys(rig, start, field):
    booth = start()
    picture = booth.status("picture")
    assert targets(booth) == {}
    booth.do("tap %d %d" % field)
    wait_for_keyboard(booth, True)
    assert booth.status("picture") == picture and not covers(booth, field[1])
    booth.press("key-a", "key-d", "key-a", "key-Return")
    wait_until((rig.folder / "typed").exists, "the name")
    wait_equal((rig.folder / "typed").read_text, "ada")
    wait_for_keyboard(booth, False)


def test_the_keyboard_makes_way_for_another_field_and_closes_when_none_asks(start):
    booth = start()
    booth.do("tap %d %d" % TOP_FIELD)
    wait_for_keyboard(booth, True)
    booth.do(f"tap 40 {FOCUSED_FIELD[1]}")
    wait_equal(lambda: (covers(booth, TOP_FIELD[1]), covers(booth, FOCUSED_FIELD[1])),
               (True, False))
    booth.do(f"tap 40 {BUTTON[1]}")
    wait_for_keyboard(booth, False)


def test_a_tap_on_a_button_opens_nothing_though_a_field_had_the_focus(start):
    booth = start()
    booth.do("tap %d %d" % BUTTON, "wait idle")
    booth.do("tap %d %d" % BUTTON, "wait idle")
    assert targets(booth) == {} and booth.do("stats")["presses"] == 2


def test_text_is_drawn_in_the_screens_own_pixels(start):
    booth = start(**{"output.mode": "2800x1752", "touch.px_per_mm": 10.8,
                     "picture.filter": "nearest"})
    booth.wait_status("game.width", 1400)

    def is_sharp():
        picture = booth.screenshot()
        return picture.reduce(2).resize(picture.size, 0) != picture

    wait_until(is_sharp, "detail that is finer than the game's pixels")


@pytest.mark.parametrize("system", ["x11", "wayland"])
def test_a_gtk_list_follows_the_first_pan(rig, system):
    rig.use_safe_profile()
    booth = rig.booth(sys.executable, FORM.with_name("list.py"), env={**ENV, "GDK_BACKEND": system})
    booth.script(f"wait window {LOADING_S * 1000}", "wait still 0 0 1280 400 60000",
                 "pan 640 600 640 300 500")

    def scrolled_px():
        return [float(px) for px in re.findall(r"scrolled (.*)\n", booth.process.output)][-1:]

    wait_equal(scrolled_px, [pytest.approx(300, abs=75)])
