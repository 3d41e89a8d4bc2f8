"""Every screen, at five sizes and in three scripts. Each run leaves tour.png, to look at."""

from itertools import product

import numpy
import pytest
from PIL import Image

from harness import wait_equal, wait_until
from harness.menu import choose, targets
from harness.public import start_public, type_pin, wait_for_start

pytestmark = pytest.mark.slow

PX_PER_MM = {"800x480": 5.2, "1280x800": 5.9, "800x1280": 7.4, "1920x1200": 8.8, "2560x1600": 11.8}
TABLETS = [("1280x800", 8.5), ("1800x1200", 8.5), ("2800x1752", 10.8)]
SCRIPTS = list(product(["800x480", "1920x1200"], ["en", "ja", "ar"]))
TOURS = [(mode, PX_PER_MM[mode], language)
         for mode, language in sorted({*product(PX_PER_MM, ["en"]), *SCRIPTS})]
TOURS += [(*tablet, "en") for tablet in TABLETS]
TOPICS = "map", "zoom", "taps", "gestures", "picture", "controls", "keyboard"
QUESTIONS = {"offer": "later", "orders": "no", "keep": "keep", "cursor": "stop",
             "cursor-keep": "keep", "kind": "later", "drag": "later"}
SHEET_COLUMNS, THUMBNAIL_PX = 4, 640


class Tour:
    def __init__(self, booth):
        self.booth = booth
        self.pictures = []

    def unreadable(self):
        """The targets that leave the screen, or have no clear mark in their middle."""
        listed = targets(self.booth)
        for blank in "key-space", "fit-place":
            listed.pop(blank, None)
        lightness = numpy.asarray(self.booth.screenshot().convert("L"))

        def is_readable(x, y, width, height, **_):
            face = lightness[y:y + height, x:x + width]
            rim = min(width, height) // 5
            return face.shape == (height, width) and numpy.ptp(face[rim:-rim, rim:-rim]) > 80

        return [name for name, target in listed.items() if not is_readable(**target)]

    def look(self):
        wait_equal(self.unreadable, [])
        self.pictures.append(self.booth.screenshot())

    def visit(self, *names):
        for name in names:
            while name not in targets(self.booth):
                self.booth.press("menu-next")
                self.look()
            self.booth.press(name)
        self.look()

    def sheet(self):
        for picture in self.pictures:
            picture.thumbnail((THUMBNAIL_PX, THUMBNAIL_PX))
        width, height = (side + 8 for side in self.pictures[0].size)
        rows = -(-len(self.pictures) // SHEET_COLUMNS)
        sheet = Image.new("RGB", (SHEET_COLUMNS * width, rows * height), "white")
        for index, picture in enumerate(self.pictures):
            row, column = divmod(index, SHEET_COLUMNS)
            sheet.paste(picture, (column * width, row * height))
        return sheet


def tour_the_menu(tour):
    choose(tour.booth)
    tour.look()
    # Its three lines stay off the foot of the plate, even with every tile on a low screen.
    tile = targets(tour.booth)["menu-fit"]
    foot, left = tile["y"] + tile["height"], tile["x"] + tile["width"] // 4
    rim = tour.pictures[-1].crop((left, foot - 5, left + tile["width"] // 2, foot))
    assert numpy.ptp(numpy.asarray(rim.convert("L")), axis=1).max() == 0
    for item in "menu-fit", "menu-kind", "menu-volume":
        tour.visit(item)
        tour.booth.press("menu-back")
    tour.visit("menu-settings")
    for topic in TOPICS:
        tour.visit(f"settings-{topic}")
        tour.booth.press("menu-back")
    tour.visit("settings-problems")
    tour.visit("settings-learnt")
    tour.booth.press("menu-back", "menu-back")
    tour.visit("settings-keyboard", "setting-overlay.language")
    tour.visit("menu-back", "setting-keyboard.layout")
    tour.booth.press("menu-close")


def tour_the_editor(tour):
    choose(tour.booth)
    tour.visit("menu-settings", "settings-layout")
    for name in ("editor-add", "key-p", "editor-label", "key-Return", "editor-layouts", "menu-back",
                 "editor-other", "add-dpad", "editor-key", "menu-back", "editor-done"):
        tour.visit(name)


def tour_the_tools(tour):
    booth = tour.booth
    choose(booth)
    tour.visit("menu-keyboard")
    if "keyboard-more" in targets(booth):
        tour.visit("keyboard-more")
    while "keyboard-dock" not in targets(booth):
        tour.visit("keyboard-more")
    tour.visit("keyboard-dock")
    booth.press("keyboard-close")
    choose(booth)
    tour.visit("menu-magnifier")
    booth.press("magnifier-loupe")
    booth.do("touch down 1 400 300")
    tour.look()
    booth.do("touch up 1")
    booth.press("magnifier-close")
    for question, answer in QUESTIONS.items():
        booth.connect().send(f"ask {question}")
        wait_until(lambda: f"fit-{answer}" in targets(booth), "the question")
        tour.look()
        booth.press(f"fit-{answer}")
    booth.do("set overlay.show hide", "legend show")
    tour.look()
    booth.do("legend hide", "say Battery low | 9% left")
    tour.look()


@pytest.mark.parametrize("mode, px_per_mm, language", TOURS)
def test_all_that_can_be_touched_shows_whole_and_marked(rig, mode, px_per_mm, language):
    game = rig.play("wayland", "--fps=5", flags=["--touch"], settings={
        "output.mode": mode, "touch.px_per_mm": px_per_mm, "game.restart": "tap",
        "overlay.language": language})
    game.booth.do("gauge volume 60", "gauge brightness 40", "gauge battery 80")
    game.booth.do("learn pan.style=edges pan.step_x_px=40 pan.step_y_px=40 edge.band_px=9")
    tour = Tour(game.booth)
    tour_the_menu(tour)
    tour_the_editor(tour)
    tour_the_tools(tour)
    game.probe.write(b"exit 0\n")
    wait_until(lambda: "notice-restart" in targets(game.booth), "the notice")
    tour.look()
    tour.sheet().save(rig.folder / "tour.png")


@pytest.mark.parametrize("mode, language", SCRIPTS)
def test_so_does_all_that_a_public_kiosk_adds(rig, mode, language):
    booth = start_public(
        rig, owners="title = Build a railway\nwelcome = Have a go.\nlanguages = en ja ar\n",
        settings={"output.mode": mode, "touch.px_per_mm": PX_PER_MM[mode]})
    wait_for_start(booth, 1)
    tour = Tour(booth)
    tour.visit(f"language-{language}")
    booth.press("legend-close")
    choose(booth)
    tour.look()
    width, height = map(int, mode.split("x"))
    booth.do(f"long-press {width - 5} {height - 5} 3200")
    tour.look()
    type_pin(booth)
    tour.look()
    tour.visit("owner-menu")
    booth.press("menu-close")
    booth.do("set kiosk.reset_s 5")
    wait_until(lambda: "notice-stay" in targets(booth), "the countdown")
    tour.look()
    tour.sheet().save(rig.folder / "tour.png")
