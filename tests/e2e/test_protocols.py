"""What games and tools expect of a compositor."""

import re
from pathlib import Path

from harness import wait_equal, wait_until
from harness.hosts import BTN_LEFT
from harness.probe import click
from harness.remote import RemotePointer

EXPECTED = """
    wl_compositor wl_subcompositor wl_shm wl_seat wl_output wl_data_device_manager xdg_wm_base
    zwp_pointer_constraints_v1 zwp_relative_pointer_manager_v1 wp_viewporter wp_presentation
    wp_fractional_scale_manager_v1 zwp_text_input_manager_v3
    zxdg_decoration_manager_v1 zxdg_output_manager_v1 wp_cursor_shape_manager_v1
    zwp_idle_inhibit_manager_v1 zwlr_screencopy_manager_v1 zwlr_output_manager_v1
    zwlr_virtual_pointer_manager_v1 zwp_virtual_keyboard_manager_v1 tapbooth_hints
""".split()


def xwayland_runs(rig):
    """wlroots detaches Xwayland, so it is known by the runtime folder that it inherits."""
    for pid in rig.run("pgrep", "--exact", "Xwayland").stdout.split():
        try:
            if bytes(rig.runtime_dir) in Path(f"/proc/{pid}/environ").read_bytes():
                return True
        except OSError:
            pass
    return False


def test_the_protocols_that_games_expect_are_offered(rig):
    info = rig.run("wayland-info", env=rig.play("wayland").booth.env, status=0).stdout
    offered = re.findall(r"interface: '(\w+)'", info)
    assert [name for name in EXPECTED if not any(o.startswith(name) for o in offered)] == []


def test_xwayland_starts_only_for_an_x11_client(rig):
    game = rig.play("wayland")
    assert not xwayland_runs(rig)
    late = rig.probe("x11")
    rig.spawn(*late.command, env=game.booth.env)
    game.booth.wait_status("game.window", "x11")
    assert xwayland_runs(rig)
    game.touch("tap 400 300")
    wait_equal(late.buttons, click(400, 300))


def test_the_clipboard_carries_text_between_wayland_clients(rig):
    env = rig.play("wayland").booth.env
    rig.spawn("wl-copy", "--foreground", "naïve café", env=env).clean_statuses |= {1}
    wait_equal(lambda: rig.run("wl-paste", "--no-newline", env=env).stdout, "naïve café")


def test_the_clipboard_crosses_between_x11_and_wayland(rig):
    env = rig.play("x11").booth.env
    text = rig.write("copied", "from X11")
    rig.spawn("xclip", "-quiet", "-selection", "clipboard", text, env=env)
    wait_equal(lambda: rig.run("wl-paste", "--no-newline", env=env).stdout, "from X11")
    rig.spawn("wl-copy", "--foreground", "from Wayland", env=env)
    paste = "xclip", "-out", "-selection", "clipboard"
    wait_equal(lambda: rig.run(*paste, env=env).stdout, "from Wayland")


def test_a_virtual_keyboard_types_with_its_own_keymap(rig, system):
    game = rig.play(system)
    rig.run("wtype", "-s", 200, "zé", "-s", 200, env=game.booth.env, status=0)
    wait_equal(
        game.probe.keys, [("z", "down"), ("z", "up"), ("eacute", "down"), ("eacute", "up")]
    )
    assert game.touch("key a").keys() == [("a", "down"), ("a", "up")]


def test_a_repeated_press_of_a_held_key_needs_one_release(rig):
    game = rig.play("wayland")
    rig.spawn("wtype", *"-P x -P x -p x -k y -s 60000".split(), env=game.booth.env)
    game.probe.wait_for("key", name="y", state="up")
    assert game.probe.keys() == [("x", "down"), ("x", "up"), ("y", "down"), ("y", "up")]


def test_a_virtual_keyboard_that_dies_leaves_no_key_down(rig):
    game = rig.play("wayland")
    typist = rig.spawn("wtype", "-P", "x", "-s", 60000, env=game.booth.env)
    wait_until(game.probe.held, "the key")
    typist.stop()
    wait_equal(game.probe.held, set())


def test_a_virtual_pointer_shares_the_ledger_and_lets_go_when_it_dies(rig):
    game = rig.play("wayland")
    with RemotePointer(game.booth.display) as remote:
        remote.move_to(400, 300)
        remote.button(BTN_LEFT, True)
        wait_equal(game.probe.buttons, [("left", "down", 400, 300)])
        assert game.touch("tap 400 300").buttons() == []
        remote.move_by(10, 20)
        game.probe.wait_for("motion", x=410, y=320)
    wait_equal(game.probe.buttons, [("left", "up", 410, 320)])
