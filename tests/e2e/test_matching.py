"""With no profile named, a game gets the one that is for it, and a saved file of its own."""

import pytest

from harness import TAPBOOTH, wait_equal
from harness.probe import click

TAPS_RIGHT = "[bind]\ntap = button-right\n"
# The command's words say nothing of what the script will run.
HIDING_SCRIPT = '#!/bin/sh\nexec $GAME\n'


def write_profile(rig, name, text):
    return rig.write(f"config/tapbooth/profiles/{name}.ini", text)


def write_script(rig, name, text):
    path = rig.write(name, text)
    path.chmod(0o755)
    return path


def behind_script(rig, probe, env=None, **options):
    env = {"GAME": " ".join(map(str, probe.command)), **(env or {})}
    booth = rig.booth(write_script(rig, "launcher", HIDING_SCRIPT), env=env, **options)
    booth.do("wait window 20000")
    return booth


def named_sdl(rig, driver, name, **options):
    env = {"SDL_VIDEODRIVER": driver, f"SDL_VIDEO_{driver.upper()}_WMCLASS": name}
    return behind_script(rig, rig.probe("sdl"), env=env, **options)


def value(booth, key):
    return booth.do(f"get {key}")["value"]


def why(booth):
    match = booth.status("match")
    return match["state"], match["profile"], match["by"], match["name"]


def test_the_profile_for_an_executable_applies_and_status_says_why(rig, system):
    write_profile(rig, "mine", f"[match]\nexecutable = probe-{system}\n{TAPS_RIGHT}")
    write_profile(rig, "broken", "[match]\nexecutable = other\n[touch\nmode = nonsense\n")
    game = rig.play(system)
    assert game.touch("tap 400 300").buttons() == click(400, 300, "right")
    assert why(game.booth) == ("matched", "mine", "executable", f"probe-{system}")
    assert game.booth.status("profile") == "mine" and "broken" not in game.booth.process.output


@pytest.mark.parametrize("driver", ["wayland", "x11"])
def test_a_class_or_app_id_matches_through_a_script(rig, driver):
    write_profile(rig, "mine", f"[match]\nclass = org.example.game\n{TAPS_RIGHT}")
    booth = named_sdl(rig, driver, "org.example.Game")
    assert why(booth) == ("matched", "mine", "class", "org.example.Game")
    assert value(booth, "bind.tap") == "button-right"
    assert booth.status("game.class") == "org.example.Game"
    assert booth.status("game.executable") == "probe-sdl"


@pytest.mark.parametrize("flags, settings_file, state", [
    (["--profile=direct"], "", "named"),
    ([], "[profile]\ninclude = direct\n", "named"),
    (["--set=game.match=false"], "", "off"),
])
def test_naming_a_profile_or_switching_off_matches_nothing(rig, flags, settings_file, state):
    write_profile(rig, "mine", f"[match]\nexecutable = probe-wayland\n{TAPS_RIGHT}")
    rig.write("config/tapbooth/tapbooth.ini", settings_file)
    booth = behind_script(rig, rig.probe("wayland"), flags=flags)
    assert why(booth) == (state, None, None, None) and value(booth, "bind.tap") == "button-left"


def test_a_late_match_lies_under_all_that_is_the_users(rig):
    write_profile(rig, "mine", "[match]\nexecutable = probe-wayland\n[keyboard]\nlayout = de\n"
                  "[speed]\npan = 2\nzoom = 2\nrotate = 2\n[pan]\ngain = 2\ninvert = true\n"
                  "ratio_x = 2\n")
    rig.write("config/tapbooth/tapbooth.ini", "[speed]\npan = 3\n")
    rig.write("state/tapbooth/games/probe-wayland.ini", "[speed]\nzoom = 3\n")
    script = write_script(rig, "launcher", '#!/bin/sh\nread go <gate\nexec $GAME\n')
    rig.run("mkfifo", "gate", status=0)
    env = {"GAME": " ".join(map(str, rig.probe("wayland").command))}
    booth = rig.booth(script, env=env, settings={"speed.rotate": 3})
    booth.do("set pan.gain 1", "try pan.ratio_x 4")  # the gain is that already
    assert booth.status("match.state") == "unknown"
    (rig.folder / "gate").write_text("\n")
    booth.wait_status("match.state", "matched")
    keys = "speed.pan", "speed.zoom", "speed.rotate", "pan.gain", "pan.invert", "keyboard.layout"
    assert [value(booth, key) for key in keys] == ["3", "3", "3", "1", "true", "de"]
    assert value(booth, "pan.ratio_x") == "4"


def test_each_game_of_a_launcher_gets_its_own_profile_and_file(rig):
    write_profile(rig, "first", f"[match]\nexecutable = probe-wayland\n{TAPS_RIGHT}")
    first, second = rig.probe("wayland"), rig.probe("x11")
    lines = (" ".join(map(str, probe.command)) for probe in (first, second, first))
    booth = rig.booth(write_script(rig, "launcher", "#!/bin/sh\n" + "\n".join(lines)))
    booth.wait_status("profile", "first")
    assert booth.do("set speed.zoom 2", "save")["path"].endswith(
        "/launcher+probe-wayland+probe.ini")

    first.write(b"exit 0\n")
    booth.wait_status("game.window", "x11")
    assert booth.status("match.state") == "unknown"
    assert (value(booth, "bind.tap"), value(booth, "speed.zoom")) == ("button-left", "1")

    second.write(b"exit 0\n")
    wait_equal(lambda: value(booth, "speed.zoom"), "2")


def test_a_file_saved_under_the_commands_name_is_read_and_left_as_it_is(rig):
    old = rig.write("state/tapbooth/games/launcher.ini", "[speed]\nzoom = 2\n")
    booth = behind_script(rig, rig.probe("wayland"))
    booth.do("set speed.pan 3", "save")
    booth = behind_script(rig, rig.probe("wayland"))
    assert (value(booth, "speed.zoom"), value(booth, "speed.pan")) == ("2", "3")
    assert old.read_text() == "[speed]\nzoom = 2\n"


def test_a_class_that_looks_like_a_path_stays_a_name(rig):
    rig.write("config/tapbooth/bait.ini", TAPS_RIGHT)
    booth = named_sdl(rig, "wayland", "../bait")
    assert booth.status("match.state") == "unknown"
    expected = rig.folder / "state/tapbooth/games/launcher+probe-sdl+.._bait.ini"
    assert booth.do("set speed.zoom 2", "save")["path"] == str(expected) and expected.exists()


def test_launch_applies_to_the_game_behind_a_wrapper(rig):
    write_profile(rig, "mine", "[match]\nexecutable = game\n"
                  "[launch]\nenvironment = MOOD=calm\narguments = --windowed\n")
    game = write_script(rig, "game", '#!/bin/sh\necho "got $MOOD $*"\n')
    result = rig.run(TAPBOOTH, "--headless", "--", "nice", "-n", 1, game, "save1", status=0)
    assert "got calm --windowed save1" in result.stdout


def test_a_match_too_late_for_launch_says_so_and_applies_the_rest(rig):
    write_profile(rig, "mine", "[match]\nexecutable = probe-wayland\n"
                  f"[launch]\narguments = --fps=30\n{TAPS_RIGHT}")
    assert not rig.play("wayland").booth.status("match.missed_launch")
    booth = behind_script(rig, rig.probe("wayland"))
    assert booth.status("match.missed_launch") and value(booth, "bind.tap") == "button-right"
    wait_equal(lambda: "--profile mine" in booth.process.output, True)


def test_the_games_own_broken_profile_is_named_and_a_reload_takes_it_once_mended(rig):
    path = write_profile(rig, "mine", "[match]\nexecutable = probe-wayland\n[bind]\ntap = lft\n")
    rig.write("state/tapbooth/games/probe-wayland.ini", "[speed]\nzoom = 2\n")
    game = rig.play("wayland")
    assert game.touch("tap 400 300").buttons() == click(400, 300)
    assert game.booth.status("match.state") == "failed" and value(game.booth, "speed.zoom") == "2"
    assert f"{path}:4" in game.booth.status("match.error")
    assert f"{path}:4" in rig.run(TAPBOOTH, "--check-config", "probe-wayland", status=1).stderr

    path.write_text(path.read_text().replace("lft", "button-right"))
    assert game.booth.do("reload")["profile"] == "mine"
    assert game.booth.do("profile direct")["profile"] == "direct"
    assert value(game.booth, "bind.tap") == "button-left"


def test_settings_from_a_pipe_are_not_lost_to_a_match(rig):
    printed = rig.run(TAPBOOTH, "--config=/dev/stdin", "--print-config", "openttd",
                      input="[speed]\nzoom = 2\n", status=0).stdout
    assert "\nzoom = 2\n" in printed


def test_print_config_shows_what_a_game_would_get(rig):
    assert "\nstyle = edges\n" in rig.run(TAPBOOTH, "--print-config", "7kaa", status=0).stdout
