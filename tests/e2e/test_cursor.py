"""When the cursor is drawn, judged by screenshots. The probes' cursor is a white square."""

from harness import wait_equal, wait_until
from harness.picture import BLUE, CURSOR, GREEN, RED, YELLOW, box


def wait_for_games_cursor(booth, x, y):
    wait_equal(lambda: box(booth.screenshot(), CURSOR), (x, y, 16, 16))


def shows_a_cursor(booth):
    colours = {colour for _, colour in booth.screenshot().getcolors(1 << 16)}
    return colours != {RED, GREEN, BLUE, YELLOW}


def wait_for_no_cursor(booth):
    wait_until(lambda: not shows_a_cursor(booth), "the cursor to go")


def test_there_is_no_cursor_until_a_real_mouse_moves_and_none_after_a_finger(rig, system):
    host = rig.wayland_host()
    game = rig.play(system, host=host)
    wait_for_no_cursor(game.booth)
    game.touch("tap 400 300")
    assert not shows_a_cursor(game.booth)

    host.do("mouse 800 500")
    wait_for_games_cursor(game.booth, 800, 500)
    game.touch("tap 400 300")
    wait_for_no_cursor(game.booth)


def test_a_game_can_hide_the_mouses_cursor(rig, system):
    host = rig.wayland_host()
    game = rig.play(system, host=host)
    host.do("mouse 800 500")
    wait_for_games_cursor(game.booth, 800, 500)
    game.probe.do("cursor 0")
    wait_for_no_cursor(game.booth)


def test_a_setting_keeps_the_cursor_under_the_finger(rig, system):
    game = rig.play(system, "--size=640x360", settings={"cursor.show_after_touch": "true"})
    game.touch("tap 400 300")
    wait_for_games_cursor(game.booth, 400, 300)


def test_trackpad_mode_shows_the_cursor(rig):
    game = rig.play("wayland", settings={"touch.mode": "trackpad"})
    wait_for_games_cursor(game.booth, 640, 360)


def test_lost_focus_outranks_a_forced_cursor_which_outranks_a_hold(rig):
    booth = rig.play("wayland", "--do=cursor 0").booth
    for command, shown in [
        ("hold cursor", True),
        ("cursor hide", False),
        ("focus off", True),
        ("focus on", False),
        ("cursor auto", True),
        ("release cursor", False),
    ]:
        booth.do(command)
        wait_until(lambda: shows_a_cursor(booth) == shown, f"the effect of {command}")
