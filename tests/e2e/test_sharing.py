"""`tapboothctl export` and `import`."""

import json
import re

from harness import TAPBOOTH, TAPBOOTHCTL


def take_in(rig, text, name="gift.ini", status=0):
    result = rig.run(TAPBOOTHCTL, "import", rig.write(name, text), status=status)
    return result.stderr if status else json.loads(result.stdout)


def test_an_exported_set_up_gives_another_machine_the_same_for_that_game_alone(rig):
    game = "sh", rig.write("a.sh", "sleep 600\n")
    booth = rig.booth(*game, flags=["--profile=dosbox"])
    booth.do("set speed.zoom 2", 'set control.mine.label " #1"', "set control.mine.action F2",
             "set control.mine.anchor top", "set touch.threshold_mm 4",
             "save", "learn relative.gain_y=2")
    expected = booth.do("get")["settings"]
    booth.do("try bind.tap none", "set output.blank_s 900")
    exported = booth.ctl("export", status=0).stdout

    assert take_in(rig, exported)["left_out"] == []
    elsewhere = {"XDG_STATE_HOME": rig.folder / "other-state"}
    booth = rig.booth(*game, env=elsewhere)
    assert booth.do("get")["settings"] == expected and booth.status("match.by") == "game"
    other = rig.booth("sh", rig.write("b.sh", "sleep 600\n"), env=elsewhere)
    assert other.status("match.state") == "unknown"


def test_a_strangers_profile_cannot_run_a_program_or_change_the_machine(rig):
    secret = rig.write("secret.ini", "[speed]\npan = 3\n")
    reply = take_in(rig, f"""\ufeff[Match]\r
executable = sleep
[profile]
include = {secret}
include = rts-keys
[LAUNCH]
environment = LD_PRELOAD=/tmp/a.so
arguments = -c "touch owned"
[game]
command = touch owned
[output]
blank_s = 1
[device a]
ignore = true
[menu]
gesture = none
[speed]
zoom = 2
""", name="rts-keys.ini")
    assert [line.split(": ")[1].lower() for line in reply["left_out"]] == [
        "profile.include", "launch.environment", "launch.arguments", "game.command",
        "output.blank_s", "device.a.ignore", "menu.gesture"]
    assert reply["path"].endswith("/profiles/imported-rts-keys.ini")
    expected = rig.run(TAPBOOTH, "--print-config", "--profile=rts-keys", "--set=speed.zoom=2")
    assert rig.run(TAPBOOTH, "--print-config", "sleep", status=0).stdout == expected.stdout


def test_a_profile_with_an_error_or_no_match_is_refused_whole(rig):
    broken = "[match]\nexecutable = sleep\n[bind]\ntap = Cyrillic_a\n"
    assert "gift.ini:4: bind.tap" in take_in(rig, broken, status=1)
    assert "[match]" in take_in(rig, "[speed]\nzoom = 2\n", status=1)
    assert not (rig.folder / "config").exists()


def zoom_of(rig, game):
    printed = rig.run(TAPBOOTH, "--print-config", game, status=0).stdout
    return re.search(r"\nzoom = (.*)", printed)[1]


def for_games(names, zoom):
    return f"[match]\nexecutable = {names}\n[speed]\nzoom = {zoom}\n"


def test_two_files_of_one_name_for_two_games_both_stay(rig):
    for game, zoom in ("a", 2), ("b", 3), ("a", 0.5):
        take_in(rig, for_games(game, zoom), name="profile.ini")
    assert (zoom_of(rig, "a"), zoom_of(rig, "b")) == ("0.5", "3")
    assert len(list((rig.folder / "config/tapbooth/profiles").iterdir())) == 2


def test_the_newer_import_for_a_game_applies_whatever_its_name(rig):
    take_in(rig, for_games("a, b", 2), name="first.ini")
    take_in(rig, for_games("A", 3), name="second.ini")
    assert (zoom_of(rig, "a"), zoom_of(rig, "b")) == ("3", "2")
    rig.run(TAPBOOTHCTL, "import", "-", input=for_games("a, b", 0.5), status=0)
    assert (zoom_of(rig, "a"), zoom_of(rig, "b")) == ("0.5", "0.5")
    assert [path.name for path in (rig.folder / "config/tapbooth/profiles").iterdir()] == [
        "imported-stdin.ini"]
