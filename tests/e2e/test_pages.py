"""Pages that ask, pages in other languages, and the keyboard's two places."""

import pytest

from harness import wait_equal
from harness.menu import choose, find, targets
from harness.probe import click

TABLET = {"output.mode": "1280x800", "touch.px_per_mm": 6}


def play(rig, settings=None, **more):
    return rig.play("wayland", settings={**TABLET, **(settings or {})}, **more)


def pressed_keys(game):
    game.settle()
    return [name for name, state in game.probe.keys() if state == "down"]


def test_defaults_asks_before_it_drops_the_players_own_buttons(rig):
    booth = play(rig).booth
    choose(booth, "menu-settings", "settings-layout", "editor-add", "key-p", "editor-done")
    choose(booth, "menu-settings", "settings-problems", "settings-defaults")
    assert targets(booth)["settings-defaults"]["label"] == "Tap again"
    assert "button-p" in targets(booth)
    booth.do("sleep 400")
    booth.press("settings-defaults")
    assert "button-p" not in targets(booth)
    booth.press("menu-undo")
    assert "button-p" in targets(booth)


def test_opening_the_menu_on_the_failure_screen_does_not_dismiss_the_legend(rig):
    probe = rig.probe("wayland")
    booth = rig.booth("sh", "-c", 'test -e mended && exec "$@"', "sh", *probe.command,
                      flags=["--kiosk"], settings={"menu.items": "restart", "game.backoff_ms": 10})
    booth.wait_status("notice", "failure")
    choose(booth, "menu-close")
    rig.write("mended", "")
    booth.do("restart", "wait window")
    assert booth.status("legend_open")
    assert not (rig.folder / "state/tapbooth/legend-dismissed").exists()


def test_a_tap_on_the_menu_is_delivered_while_the_game_hangs(rig):
    game = play(rig)
    booth = game.booth
    game.probe.write(b"hang\n")
    wait_equal(lambda: booth.ask("tap 600 300")["ok"], False)
    assert booth.status("game.unresponsive")
    choose(booth, "menu-settings")
    assert booth.status("page") == "settings"
    assert booth.ask("tap 900 300")["code"] == "undelivered"


def test_what_was_learnt_is_listed_and_can_be_forgotten(rig):
    booth = play(rig).booth
    booth.do("learn relative.gain_x=2")
    choose(booth, "menu-settings", "settings-problems", "settings-learnt")
    assert booth.do("get relative.gain_x")["value"] == "2"
    booth.press("learnt-forget")
    assert booth.do("get relative.gain_x")["value"] == "1"
    assert "learnt-forget" not in targets(booth)


@pytest.mark.parametrize("question, answers", [
    ("offer", "start later never know"), ("drag", "yes later never"),
    ("orders", "yes no"), ("keep", "keep discard")])
def test_a_question_does_not_block_play_and_its_reply_is_the_answer(rig, question, answers):
    game = play(rig)
    booth, asker = game.booth, game.booth.connect()
    names = [f"fit-{answer}" for answer in answers.split()]
    asker.send(f"ask {question}")
    wait_equal(lambda: list(targets(booth)), names)
    assert game.touch("tap 600 300").buttons() == click(600, 300)
    assert game.touch("tap %d %d" % booth.control_centre(names[1])).buttons() == []
    assert asker.read() == {"ok": True, "answer": answers.split()[1]} and targets(booth) == {}


def test_a_question_ends_with_its_connection_or_the_next_question(rig):
    booth = play(rig).booth
    first, second = booth.connect(), booth.connect()
    first.send("ask keep")
    wait_equal(lambda: list(targets(booth)), ["fit-keep", "fit-discard"])
    second.send("ask orders")
    assert first.read()["code"] == "failed"
    first.close()
    wait_equal(lambda: list(targets(booth)), ["fit-yes", "fit-no"])
    second.close()
    wait_equal(lambda: targets(booth), {})


# Languages

@pytest.mark.parametrize("env, label", [
    ({"LC_ALL": None, "LANG": "ja_JP.UTF-8"}, "設定"), ({"LANGUAGE": "tlh:fr"}, "Réglages"),
    ({"LC_ALL": "es_MX.UTF-8"}, "Ajustes"), ({"LC_ALL": "C"}, "Settings")])
def test_the_language_is_the_environments_even_where_its_locale_is_missing(rig, env, label):
    booth = play(rig, env=env).booth
    choose(booth)
    assert targets(booth)["menu-settings"]["label"] == label
    assert {"input": "Tap", "effect": "Left click"} in booth.do("legend")["rows"]


def test_the_player_chooses_a_language_and_any_layout_that_the_system_has(rig):
    game = play(rig)
    booth = game.booth
    choose(booth, "menu-settings", "settings-keyboard", "setting-overlay.language", "value-de")
    assert targets(booth)["setting-keyboard.layout"]["label"] == "Tastaturbelegung"
    booth.press("setting-keyboard.layout")
    assert targets(booth)["value-de"]["label"] == "Deutsch"
    booth.press(find(booth, "value-bg"))
    assert booth.do("get keyboard.layout")["value"] == "bg,us"
    booth.press("setting-keyboard.variant", "value-phonetic", "menu-close")
    assert booth.do("get keyboard.variant")["value"] == "phonetic,"
    choose(booth, "menu-keyboard", "key-Cyrillic_zhe")
    assert pressed_keys(game) == ["Cyrillic_zhe"]


# The keyboard

def test_the_keyboard_floats_is_dragged_and_leaves_the_picture_whole(rig):
    game = play(rig)
    booth = game.booth
    choose(booth, "menu-keyboard")
    assert booth.status("picture.height") == 800
    assert game.touch("tap 100 700").buttons() == click(100, 700)
    x, y = booth.control_centre("keyboard-move")
    booth.do(f"drag {x} {y} {x - 200} {y - 400}")
    assert booth.control_centre("keyboard-move") == (x - 200, y - 400)
    assert game.touch("tap 640 700").buttons() == click(640, 700)
    booth.press("key-a", "keyboard-dock")
    assert pressed_keys(game) == ["a"] and booth.status("picture.height") < 500


@pytest.mark.parametrize("profile", ["rts-keys", "fps", "old"])
def test_abc_opens_the_one_keyboard(rig, profile):
    if profile == "old":
        profile = rig.write("old.ini", "[profile]\ninclude = keyboard\n"
                                       "[control keyboard]\nswitch_to = keyboard\n")
    game = play(rig, flags=["--touch", f"--profile={profile}"])
    booth = game.booth
    booth.press("keyboard")
    assert booth.status("page") == "keyboard"
    booth.press("keyboard-more", "key-F5", "keyboard-close")
    assert pressed_keys(game) == ["F5"] and "keyboard" in targets(booth)
    for layer, page in ("keyboard", "keyboard"), ("keyboard", "keyboard"), ("main", "none"):
        assert booth.do(f"layer {layer}")["layer"] == layer and booth.status("page") == page
