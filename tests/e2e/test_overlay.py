"""What tapbooth draws over the game: controls, feedback, the legend and the Restart button."""

import pytest
from PIL import ImageChops

from harness import wait_equal, wait_until
from harness.picture import probe_box
from harness.probe import click

LAYOUTS = [("rts-keys", "main"), ("fps", "main")]
TABLETS = [("1280x800", "normal", 6), ("2560x1600", "normal", 12), ("1280x800", "90", 6)]


def changed_box(booth, before):
    """(left, top, right, bottom) around all that differs from an earlier screenshot, or None."""
    return ImageChops.difference(before, booth.screenshot()).getbbox()


def bare_picture(game):
    wait_equal(lambda: len(game.booth.screenshot().getcolors() or []), 4)
    return game.booth.screenshot()


def edges(control):
    x, y = control["x"], control["y"]
    return x, y, x + control["width"], y + control["height"]


def states(booth):
    return {control["name"]: control["state"] for control in booth.do("controls")["controls"]}


@pytest.mark.parametrize("mode, transform, px_per_mm", TABLETS)
@pytest.mark.parametrize("profile, layer", LAYOUTS)
def test_every_button_is_drawn_translucent_and_a_finger_wide(
    rig, profile, layer, mode, transform, px_per_mm
):
    settings = {"output.mode": mode, "output.transform": transform, "touch.px_per_mm": px_per_mm,
                "picture.filter": "nearest"}
    game = rig.play("wayland", "--fps=0", flags=["--profile", profile], settings=settings)
    bare = bare_picture(game)
    game.booth.do("set overlay.place over", "set overlay.show show", f"layer {layer}")
    wait_until(lambda: changed_box(game.booth, bare), "the controls")
    picture = game.booth.screenshot()
    for control in game.booth.do("controls")["controls"]:
        assert min(control["width"], control["height"]) >= 9 * px_per_mm
        if control["name"] not in ("walk", "look"):
            face = picture.crop(edges(control))
            darkest, brightest = face.convert("L").getextrema()
            assert brightest > 190 and darkest < 130, control
            _, commonest = max(face.getcolors(face.width * face.height))
            assert max(commonest) - min(commonest) > 30, "the game shows through"

    game.booth.do("set overlay.show hide")
    wait_equal(lambda: changed_box(game.booth, bare), None)


def test_a_latch_shows_each_state_and_changes_one_tap(rig, system):
    game = rig.play(system, flags=["--touch", "--profile=rts-keys"])
    booth = game.booth
    [shift] = [each for each in booth.do("controls")["controls"] if each["name"] == "shift"]
    faces = set()

    def expect_new_face(state):
        assert states(booth)["shift"] == state
        wait_until(lambda: booth.screenshot().crop(edges(shift)).tobytes() not in faces, state)
        faces.add(booth.screenshot().crop(edges(shift)).tobytes())

    expect_new_face("resting")
    booth.press("shift")
    expect_new_face("latched")
    events = game.touch("tap 600 300").events("button", "key")
    assert [(event.name, event.state) for event in events[-3:]] == [
        ("left", "down"), ("left", "up"), ("Shift_L", "up")]
    assert states(booth)["shift"] == "resting"

    booth.do("double-tap %d %d" % booth.control_centre("shift"))
    expect_new_face("locked")
    game.touch("tap 600 300", "tap 900 300")
    assert booth.status("keys") == ["Shift"]


def test_controls_follow_the_touch_device_and_the_flags(rig):
    host = rig.wayland_host()
    booth = rig.play("wayland", host=host, flags=["--profile=rts-keys"]).booth
    assert "escape" in states(booth)
    host.do("devices 1 1 0")
    wait_equal(lambda: states(booth), {})
    host.do("devices 1 1 1")
    wait_until(lambda: states(booth), "the controls")

    assert states(rig.play("wayland", flags=["--profile=rts-keys", "--touch"]).booth)
    game = rig.play("wayland", host=rig.wayland_host(), flags=["--profile=rts-keys", "--no-touch"])
    assert states(game.booth) == {} and not game.booth.ask("tap 400 300")["ok"]


def test_a_label_in_any_script_is_drawn(rig):
    settings = {"control.a.label": "Ж", "control.a.action": "a"}
    booth = rig.play("wayland", flags=["--touch"], settings=settings).booth
    before = booth.screenshot()
    booth.do("set control.a.label Ω")
    wait_until(lambda: changed_box(booth, before), "another letter")


def test_a_label_in_japanese_or_arabic_is_shaped(rig):
    booth = rig.play("wayland", flags=["--touch"], settings={"control.a.action": "a"}).booth

    def face(label):
        booth.do(f"set control.a.label {label}", "controls")
        return hash(booth.screenshot().tobytes())

    # Joined letters are the glyphs that their presentation forms name.
    assert face("\u0644\u0639\u0628") == face("\ufedf\ufecc\ufe90") != face("\ufedd\ufec9\ufe8f")
    # A kana and its mark of voicing make one glyph.
    assert face("a\u304b\u3099") == face("a\u304c") != face("a\u304b")


def test_a_ring_surrounds_a_resting_finger_unless_switched_off(rig):
    game = rig.play("wayland", settings={"touch.long_press_ms": 3000})
    bare = bare_picture(game)
    game.booth.do("touch down 1 400 200")
    box = wait_until(lambda: changed_box(game.booth, bare), "the ring")
    assert box == pytest.approx((305, 105, 495, 295), abs=4)
    game.booth.do("touch cancel 1")
    wait_equal(lambda: changed_box(game.booth, bare), None)

    game.booth.do("set feedback.ring false", "touch down 1 400 200", "sleep 1500")
    assert changed_box(game.booth, bare) is None


def test_the_debug_view_shows_the_band_the_regions_and_the_fingers(rig):
    game = rig.play("wayland", settings={"region.map.rect": "900 400 100 100"})
    bare = bare_picture(game)
    game.booth.do("set feedback.debug true", "set bind.long_press none", "touch down 1 300 500")

    def marked(*points):
        picture = game.booth.screenshot()
        return [picture.getpixel(point) != bare.getpixel(point) for point in points]

    wait_equal(lambda: marked((25, 600), (950, 450), (300, 500)), [True] * 3)
    assert marked((27, 600), (1010, 450), (400, 500)) == [False] * 3


def test_rebinding_changes_the_legend_on_screen_and_in_the_reply(rig):
    booth = rig.play("wayland").booth
    bare = booth.screenshot()
    rows = booth.do("legend show")["rows"]
    assert {"input": "Long press", "effect": "Right click"} in rows
    left, top, right, bottom = wait_until(lambda: changed_box(booth, bare), "the legend")
    before = booth.screenshot()

    booth.do("set bind.long_press Ctrl+z")
    assert "Long press" in booth.ctl("--pretty", "legend").stdout.partition("Ctrl+z")[0][-30:]
    x, y, x2, y2 = wait_until(lambda: changed_box(booth, before), "the new row")
    assert left < x and x2 - x < (right - left) / 2 and y2 - y < (bottom - top) / len(rows)


def start_kiosk(rig, **options):
    return rig.play("wayland", flags=["--kiosk"], **options)


def test_a_kiosks_legend_is_dismissed_by_a_tap_and_stays_so(rig):
    game = start_kiosk(rig)
    assert game.booth.status("legend_open")
    assert game.touch("tap 400 300").buttons() == []
    bare_picture(game)
    game.booth.process.stop()

    game = start_kiosk(rig)
    assert not game.booth.status("legend_open")
    assert game.touch("tap 400 300").buttons() == click(400, 300)
    game.booth.do("key legend")
    game.booth.wait_status("legend_open", True)


@pytest.mark.parametrize("state", ["read-only", "a file for a folder", "a broken link"])
def test_a_useless_state_folder_does_not_stop_the_game(rig, state):
    if state == "a file for a folder":
        rig.write("state/tapbooth", "\0garbage")
    elif state == "a broken link":
        (rig.folder / "state").symlink_to("nowhere")
    # Not even root can write under /proc.
    game = start_kiosk(rig, env={"XDG_STATE_HOME": "/proc"} if state == "read-only" else {})
    assert game.touch("tap 400 300", "tap 900 300").buttons() == click(900, 300)
    wait_until(lambda: "the legend will show again" in game.booth.process.output, "the warning")


def test_the_restart_button_is_deaf_at_first_and_then_restarts(rig):
    game = rig.play("wayland", settings={"game.restart": "tap", "game.restart_guard_ms": 2000})
    booth = game.booth
    game.probe.write(b"exit 3\n")
    booth.wait_status("notice", "restart")
    booth.ask("tap 640 360 0")
    wait_until(lambda: probe_box(booth.screenshot()) is None, "the notice")
    assert max(booth.screenshot().getpixel((640, 290))) > 200
    booth.do("sleep 2000")
    booth.ask("tap 100 100")
    assert booth.status("game.starts") == 1

    booth.do("tap 640 360", "wait window")
    assert (booth.status("game.starts"), booth.status("notice")) == (2, "none")
    game.probe.wait_for("ready")
    assert game.touch("tap 400 300").buttons() == click(400, 300)
