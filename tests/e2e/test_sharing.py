"""`tapboothctl export` and `import`."""

import json

from harness import TAPBOOTH, TAPBOOTHCTL


def take_in(rig, text, name="gift.ini", status=0):
    result = rig.run(TAPBOOTHCTL, "import", rig.write(name, text), status=status)
    return result.stderr if status else json.loads(result.stdout)


def test_an_exported_set_up_gives_another_machine_the_same_for_that_game_alone(rig):
    game = "sh", rig.write("a.sh", "sleep 600\n")
    booth = rig.booth(*game, flags=["--profile=dosbox"])
    booth.do("set speed.zoom 2", 'set control.mine.label " #1"', "set control.mine.action F2",
             "set control.mine.anchor top", "save", "learn relative.gain_y=2")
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
