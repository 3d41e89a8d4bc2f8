"""The menu, the keyboard, the magnifier and the editor, by fingers alone."""

from pathlib import Path

import pytest

from harness import PROJECT, wait_equal, wait_until
from harness.menu import choose, move_zoom, on_glass, targets
from harness.picture import BLUE, GREEN, RED, YELLOW, probe_box
from harness.probe import click, stroke

TABLET = {"output.mode": "1280x800", "touch.px_per_mm": 6}
ITEMS = "keyboard escape magnifier controls legend settings kind fit restart quit".split()


def play(rig, system="wayland", *options, settings=None, **more):
    return rig.play(system, *options, settings={**TABLET, **(settings or {})}, **more)


def items(booth):
    return [name.removeprefix("menu-") for name in targets(booth) if name != "menu-close"]


def is_bare(booth):
    return len(booth.screenshot().getcolors() or []) == 4


def pressed_keys(game):
    game.settle()
    return [name for name, state in game.probe.keys() if state == "down"]


def test_a_swipe_opens_the_menu_and_a_tap_beside_it_closes_it_unseen_by_the_game(rig, system):
    game = play(rig, system)
    assert game.touch("drag 0 400 300 400").events("motion", "button") == []
    assert items(game.booth) == ITEMS
    assert game.booth.status("edge.suppressed_by") == ["menu"]
    assert game.touch("tap 1000 400").events("motion", "button") == []
    assert targets(game.booth) == {}
    wait_until(lambda: is_bare(game.booth), "the bare picture")
    assert game.touch("drag 15 400 300 400").buttons() == stroke(15, 400, 300, 400)
    assert game.touch("tap 2 200").buttons() == click(2, 200)


def test_opening_releases_what_is_held(rig):
    game = play(rig)
    game.booth.do("key w down", "touch down 1 600 400", "touch after 150 move 1 700 400")
    wait_equal(lambda: len(game.probe.held()), 2)
    choose(game.booth)
    wait_equal(game.probe.held, set())


def test_the_handle_fades_and_leaves_no_font_and_no_wake_up(rig):
    booth = play(rig, "wayland", "--fps=0", settings={"menu.handle_ms": 60000}).booth
    wait_until(lambda: booth.screenshot().getpixel((60, 380)) == RED, "the picture")
    assert booth.screenshot().getpixel((3, 380)) != RED
    booth.do("set menu.handle_ms 1500")
    wait_until(lambda: is_bare(booth), "the handle to go")
    process = Path(f"/proc/{booth.process.pid}")
    assert "/fonts/" not in (process / "maps").read_text()

    def wake_ups_while_asleep():
        before = (process / "schedstat").read_text().split()[2]
        rig.run("sleep", 0.3)
        return int((process / "schedstat").read_text().split()[2]) - int(before)

    wait_equal(wake_ups_while_asleep, 0)
    choose(booth, "menu-keyboard", "keyboard-close")
    wait_equal(wake_ups_while_asleep, 0)
    assert is_bare(booth)


def test_escape_mode_legend_restart_and_quit(rig):
    game = play(rig)
    booth = game.booth
    choose(booth, "menu-escape")
    assert pressed_keys(game) == ["Escape"]
    booth.do("set menu.items auto mode")
    choose(booth, "menu-mode", "value-trackpad", "menu-legend")
    assert booth.status("mode") == "trackpad" and booth.status("legend_open")
    assert {"input": "Swipe in from the left edge", "effect": "Menu"} in booth.do("legend")["rows"]
    choose(booth, "menu-restart")
    assert booth.status("game.starts") == 1 and not booth.status("legend_open")
    booth.do("sleep 400")
    booth.press("menu-restart")
    booth.wait_status("game.starts", 2)
    choose(booth, "menu-quit")
    booth.control.send("sleep 400", "tap %d %d" % booth.control_centre("menu-quit"))
    wait_until(lambda: not booth.process.running, "the end")


def test_a_kiosk_has_the_menu_that_its_owner_gives_it(rig):
    rig.write("state/tapbooth/legend-dismissed", "")
    game = play(rig, flags=["--kiosk"])
    assert game.touch("key menu", "drag 0 400 300 400").buttons() == stroke(0, 400, 300, 400)
    assert "Menu" not in [row["effect"] for row in game.booth.do("legend")["rows"]]
    game.booth.do("set menu.items legend, keyboard", "key menu")
    assert items(game.booth) == ["keyboard", "legend"]
    assert "any of keyboard" in game.booth.ask("set menu.items keybored")["error"]

    booth = play(rig, flags=["--kiosk", "--config", PROJECT / "data/kiosk/tapbooth.ini"]).booth
    choose(booth)
    assert items(booth) == ITEMS[:-1]


# The keyboard

@pytest.mark.parametrize("layout, name, label, capital", [
    ("de", "odiaeresis", "ö", "Ö"), ("fr", "eacute", "é", "2"), ("ru", "Cyrillic_zhe", "ж", "Ж")])
def test_keys_are_labelled_and_type_by_the_layout(rig, system, layout, name, label, capital):
    game = play(rig, system, settings={"keyboard.layout": layout})
    choose(game.booth, "menu-keyboard", f"key-{name}")
    assert pressed_keys(game) == [name]
    assert targets(game.booth)[f"key-{name}"]["label"] == label
    game.booth.press("key-Shift_L")
    assert targets(game.booth)[f"key-{name}"]["label"] == capital


def test_the_picture_makes_room_for_a_docked_keyboard_and_taps_still_land(rig, system):
    game = play(rig, system, settings={"overlay.keyboard": "docked"})
    booth = game.booth
    choose(booth, "menu-keyboard")
    top = min(key["y"] for key in targets(booth).values())
    wait_equal(lambda: probe_box(booth.screenshot()), pytest.approx((269, 0, 742, top), abs=2))
    assert game.touch("tap %f %f" % on_glass(booth, 900, 790)).buttons() == click(900, 790)
    booth.press("keyboard-close")
    assert game.touch("tap 300 700").buttons() == click(300, 700)


def test_a_key_is_down_while_its_finger_is_and_so_repeats_as_a_real_one(rig, system):
    game = play(rig, system)
    choose(game.booth, "menu-keyboard")
    game.booth.do("touch down 1 %d %d" % game.booth.control_centre("key-Left"), "sleep 800")
    wait_equal(game.probe.keys, [("Left", "down")])
    assert game.touch("touch up 1").keys() == [("Left", "up")]


# The magnifier

def test_gestures_land_right_all_over_a_zoomed_picture(rig, system):
    game = play(rig, system)
    booth = game.booth
    choose(booth, "menu-magnifier", "magnifier-more")
    assert booth.status("picture.width") == 4 * 1280
    for corner, colour, x, y in [(0, RED, 1, 1), (1, YELLOW, 1278, 798)]:
        move_zoom(booth, corner, corner)
        wait_equal(lambda: booth.screenshot().getpixel((640, 300)), colour)
        assert game.touch("tap %f %f" % on_glass(booth, x, y)).buttons() == click(x, y)
    ends = (*on_glass(booth, 1100, 700), *on_glass(booth, 1200, 680))
    assert game.touch("drag %f %f %f %f" % ends).buttons() == stroke(1100, 700, 1200, 680)
    assert game.touch("pan %f %f %f %f" % ends).buttons() == stroke(1100, 700, 1200, 680, "right")
    booth.press("magnifier-close")
    wait_until(lambda: is_bare(booth), "the bare picture")


@pytest.mark.parametrize("scale", [1, 2])
def test_the_loupe_shows_what_is_under_the_finger_and_clicks_on_the_lift(rig, system, scale):
    game = play(rig, system, settings={"output.scale": scale})
    booth = game.booth
    choose(booth, "menu-magnifier", "magnifier-loupe")
    # The aim ends 10 pixels left of and above where the four colours meet.
    booth.do("touch down 1 610 390", "touch move 1 670 390")

    def colours():
        picture = booth.screenshot()
        return [picture.getpixel((700 + dx, 270 + dy)) for dy in (-8, 8) for dx in (-8, 8)]

    wait_equal(colours, [RED, GREEN, BLUE, YELLOW])
    assert game.probe.buttons() == []
    assert game.touch("touch up 1").buttons() == click(630 // scale, 390 // scale)
    wait_equal(colours, [GREEN] * 4)


# Settings

def test_a_setting_is_tried_over_the_game_and_undone(rig):
    game = play(rig)
    booth = game.booth
    choose(booth, "menu-settings", "settings-zoom")
    usual = game.touch("pinch 900 400 100 300").notches_up()
    booth.press("setting-speed.zoom-less", "setting-speed.zoom-less")
    assert targets(booth)["setting-speed.zoom"]["detail"] == "50%"
    assert game.touch("pinch 900 400 100 300").notches_up() == pytest.approx(usual / 2, abs=1)
    booth.press("menu-undo")
    assert booth.do("get speed.zoom")["value"] == "0.75"
    booth.press("menu-back", "settings-problems", "settings-defaults")
    assert booth.do("get speed.zoom")["value"] == "1"
    booth.press("menu-undo")
    assert booth.do("get speed.zoom")["value"] == "0.75"


# Controls

def test_a_button_is_added_moved_resized_rebound_and_deleted(rig):
    game = play(rig)
    booth = game.booth
    choose(booth, "menu-settings", "settings-layout", "editor-add", "key-Pause")
    booth.do("drag %d %d 200 100" % booth.control_centre("edit-button-pause"))
    booth.press("editor-larger", "editor-done")
    button = targets(booth)["button-pause"]
    assert booth.control_centre("button-pause") == pytest.approx((200, 100), abs=6)
    assert (button["width"], button["height"], button["label"]) == (84, 84, "Pause")
    booth.press("button-pause")
    assert pressed_keys(game) == ["Pause"] and game.probe.buttons() == []

    choose(booth, "menu-settings", "settings-layout", "edit-button-pause", "editor-key",
           "key-Control_L", "key-s", "editor-label", "key-Shift_L", "key-g", "key-x",
           "key-BackSpace", "key-o", "key-Return", "editor-done", "button-pause")
    assert targets(booth)["button-pause"]["label"] == "Go"
    assert pressed_keys(game) == ["Pause", "Control_L", "s"]
    choose(booth, "menu-settings", "settings-layout", "edit-button-pause", "editor-delete",
           "editor-done")
    assert targets(booth) == {}


def test_a_button_that_is_dropped_on_another_lies_beside_it(rig):
    booth = play(rig, flags=["--touch", "--profile=rts-keys"]).booth
    choose(booth, "menu-settings", "settings-layout")
    ends = (*booth.control_centre("edit-escape"), *booth.control_centre("edit-group-3"))
    booth.do("drag %d %d %d %d" % ends)
    booth.press("editor-done")
    escape, other = targets(booth)["escape"], targets(booth)["group-3"]
    assert escape["x"] + escape["width"] == pytest.approx(other["x"] - 3, abs=3)


def test_rts_keys_lie_beside_the_picture_unless_told_otherwise(rig):
    game = play(rig, flags=["--touch", "--profile=rts-keys"])
    booth = game.booth
    wait_equal(lambda: probe_box(booth.screenshot()), (72, 0, 1136, 800))
    assert game.touch("tap 82 400").buttons() == click(10, 400)
    choose(booth, "menu-controls")
    assert booth.status("picture.width") == 1280
    booth.press("menu-controls", "menu-settings", "settings-controls", "setting-overlay.place-more",
                "menu-close")
    assert booth.status("picture.width") == 1280 and "escape" in targets(booth)


def test_unused_controls_fade_and_still_work(rig):
    game = play(rig, flags=["--touch"], settings={"control.a.action": "a", "overlay.fade_s": 1})
    x, y = game.booth.control_centre("a")

    def shows_through():
        return game.booth.screenshot().getpixel((x - 20, y - 20))[0] > 200

    wait_until(shows_through, "the button to fade")
    game.booth.do("set overlay.fade_s 60")
    game.booth.press("a")
    assert pressed_keys(game) == ["a"]
    wait_equal(shows_through, False)


def test_controls_lists_nothing_that_lies_under_another_page(rig):
    booth = rig.play("wayland").booth
    choose(booth, "menu-magnifier")
    choose(booth, "menu-keyboard")
    listed = targets(booth)
    keyboard = listed["keyboard-move"]
    assert "keyboard-close" in listed
    for name in listed:
        x, y = booth.control_centre(name)
        is_under = keyboard["x"] < x < keyboard["x"] + keyboard["width"] and y > keyboard["y"]
        assert not (is_under and name.startswith("magnifier")), name
    booth.press("keyboard-close", "magnifier-close")
    assert booth.status("magnifier") == "off"
