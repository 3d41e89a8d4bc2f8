"""tapbooth in sway, which is nested in the test host."""

import pytest

from desktops import play_by_touch
from harness import wait_equal, wait_until

pytestmark = pytest.mark.slow


def start_sway(rig, host):
    config = rig.write("sway", "swaybg_command -\nswaynag_command -\nxwayland disable\n"
                               f"default_border none\nexec env >{rig.folder}/new && "
                               f"mv {rig.folder}/new {rig.folder}/env\n")
    rig.spawn("sway", "-c", config, env=host.env).clean_statuses = range(-64, 256)
    wait_until((rig.folder / "env").exists, "sway")
    pairs = (line.partition("=") for line in (rig.folder / "env").read_text().splitlines())
    return {name: value for name, _, value in pairs if name in ("WAYLAND_DISPLAY", "SWAYSOCK")}


def test_from_the_page_of_games_into_one_out_to_the_desktop_and_back_and_quit(rig):
    play_by_touch(rig, lambda host: start_sway(rig, host))


def test_a_game_on_a_hidden_workspace_is_not_asked_to_draw(rig):
    host = rig.wayland_host()
    host.env = start_sway(rig, host)
    game = rig.play("wayland", "--fps=0", host=host)
    game.probe.do("paint 1 1 1")
    game.booth.wait_frames(10)
    rig.run("swaymsg", "workspace", 2, env=host.env, status=0)
    game.booth.wait_status("focus.lost", ["host"])
    wait_equal(lambda: game.booth.count_frames(500), 0)
    rig.run("swaymsg", "workspace", 1, env=host.env, status=0)
    game.booth.wait_frames(10)
