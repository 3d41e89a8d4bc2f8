"""Setting a game up from the glass: its kind, its controls, its gestures and its picture."""

import pytest

from harness import wait_equal, wait_until
from harness.menu import choose, on_glass, targets
from harness.picture import DIALOG, box
from harness.probe import click, stroke

TABLET = {"output.mode": "1280x800", "touch.px_per_mm": 6}
KINDS = "strategy adventure cards shooter action marble platformer gamepad trackpad".split()


def play(rig, *options, system="wayland", profile=None, settings=None):
    flags = ["--touch", *(["--profile", profile] if profile else [])]
    return rig.play(system, *options, flags=flags, settings={**TABLET, **(settings or {})})


def pressed_keys(probe):
    return [name for name, state in probe.keys() if state == "down"]


def test_one_tap_chooses_a_kind_and_it_is_kept(rig):
    booth = play(rig).booth
    choose(booth, "menu-kind")
    assert [name for name in targets(booth) if "kind-" in name] == [f"kind-{k}" for k in KINDS]
    for kind in [*KINDS[1:], "cards"]:
        booth.press(f"kind-{kind}")
        booth.wait_status("profile", kind)
    booth.process.stop()
    game = play(rig)
    resting = "touch down 1 400 300", "touch after 750 move 1 500 300", "touch after 50 up 1"
    assert game.touch(*resting).buttons() == stroke(400, 300, 500, 300)


def test_a_marble_is_rolled_under_a_lock_and_its_menus_are_pointed_at(rig):
    game = play(rig, profile="marble")
    assert game.touch("tap 400 300").buttons() == click(400, 300)
    game.probe.do("lock")
    game.booth.wait_status("mode", "look")
    probe = game.touch("drag 600 400 700 450")
    assert (probe.travel(), probe.buttons()) == ((150, 75), [])


def test_controls_on_shows_a_set_where_there_was_none(rig):
    game = play(rig)
    choose(game.booth, "menu-controls", "menu-close")
    game.booth.press("escape")
    game.settle()
    assert pressed_keys(game.probe) == ["Escape"]


def test_the_editor_starts_from_a_layout_and_adds_and_binds_each_type(rig):
    game = play(rig, profile="rts-keys")
    booth = game.booth
    choose(booth, "menu-settings", "settings-layout", "editor-layouts", "layout-platformer",
           "edit-arrows", "editor-key", "part-right", "key-d", "menu-back",
           "editor-other", "add-sequence", "editor-key", "part-item1", "key-g", "part-item2",
           "key-o", "menu-back", "editor-other", "add-radial")
    for kind in "stick", "look", "aim", "right-latch", "repeat", "wheel-up":
        booth.press("editor-other", f"add-{kind}", "editor-larger")
    booth.press("editor-done")
    assert "group-1" not in targets(booth)
    booth.process.stop()

    game = play(rig, profile="rts-keys")
    booth = game.booth
    (x, y), (ring_x, ring_y) = map(booth.control_centre, ("arrows", "radial"))
    tap = {name: "tap %d %d" % booth.control_centre(name) for name in ("sequence", "right-latch")}
    probe = game.touch(f"tap {x + 80} {y}", "wait idle", tap["sequence"], "wait idle",
                       f"drag {ring_x} {ring_y} {ring_x} {ring_y + 70}", tap["right-latch"],
                       "tap 640 200")
    assert pressed_keys(probe) == ["d", "g", "o", "3"]
    assert probe.buttons() == click(640, 200, "right")


def test_a_twist_is_bound_to_any_key(rig):
    game = play(rig)
    choose(game.booth, "menu-settings", "settings-gestures", "setting-bind.twist_right",
           "value-key", "key-d", "menu-close")
    probe = game.touch("touch down 1 500 400 down 2 700 400",
                       "touch after 150 move 1 513 350 move 2 687 450",
                       "touch after 50 move 1 550 313 move 2 650 487", "touch after 50 up 1 up 2")
    assert set(pressed_keys(probe)) == {"d"}


def test_a_pinch_enlarges_the_picture_and_two_fingers_move_it(rig):
    game = play(rig, profile="cards")
    booth = game.booth
    assert game.touch("pinch 400 300 100 200").events("wheel", "button") == []
    assert booth.status("picture.width") == pytest.approx(2560, rel=0.05)
    assert on_glass(booth, 400, 300) == pytest.approx((400, 300), abs=5)
    assert game.touch("pan 600 400 500 340").events("wheel", "button") == []
    x, y = on_glass(booth, 400, 300)
    assert (x, y) == pytest.approx((300, 240), abs=5)
    assert game.touch(f"tap {x} {y}").buttons() == click(400, 300)
    game.touch("pinch 600 400 300 100")
    assert booth.status("picture") == {"x": 0, "y": 0, "width": 1280, "height": 800}
    assert game.touch("pan 600 400 600 300").notches_up() < 0


def test_the_enlarged_picture_follows_a_trackpads_pointer(rig):
    game = play(rig, profile="trackpad", settings={"touch.trackpad_acceleration": 0})
    choose(game.booth, "menu-magnifier")
    game.touch("drag 100 200 1000 200")
    assert game.probe.position() == pytest.approx((940, 400), abs=3)
    assert 1100 < on_glass(game.booth, *game.probe.position())[0] < 1280


def test_a_dos_picture_is_four_by_three_and_any_shape_can_be_chosen(rig):
    game = play(rig, "--size=640x400", profile="dosbox", settings={"overlay.show": "hide"})
    booth = game.booth
    assert booth.status("picture") == {"x": 106, "y": 0, "width": 1067, "height": 800}
    assert game.touch("tap 374 601").buttons() == click(160, 300)
    choose(booth, "menu-settings", "settings-picture", "setting-picture.shape", "value-16:9")
    assert booth.status("picture") == {"x": 0, "y": 40, "width": 1280, "height": 720}


def test_a_dialog_gets_a_button_that_closes_it(rig, system):
    game = play(rig, system=system, profile="cards")
    game.probe.do("dialog")
    button = wait_until(lambda: targets(game.booth).get("dialog-close"), "the dialog's bar")
    x, y, width, _ = wait_until(lambda: box(game.booth.screenshot(), DIALOG), "the dialog")
    corner = button["x"] + button["width"], button["y"] + button["height"]
    assert corner == pytest.approx((x + width, y), abs=3)
    game.booth.press("dialog-close")
    game.probe.wait_for("close")
    game.probe.do("dismiss")
    wait_equal(lambda: targets(game.booth), {})
