"""Files, profiles and flags, through the real binary."""

import signal

import pytest

from harness import PROJECT, TAPBOOTH, wait_equal, wait_until
from harness.picture import probe_box
from harness.probe import click

SYSTEM_FILE, USER_FILE = "etc/tapbooth/tapbooth.ini", "config/tapbooth/tapbooth.ini"
PROFILES = sorted(path.stem for path in (PROJECT / "data/profiles").glob("*.ini"))


def print_config(rig, *flags):
    return rig.run(TAPBOOTH, "--print-config", *flags, status=0).stdout


def test_each_source_overrides_the_one_before(rig):
    def long_press(ms):
        return f"[touch]\nlong_press_ms = {ms}\n"

    assert "long_press_ms = 600\n" in print_config(rig)
    rig.write(SYSTEM_FILE, long_press(601))
    assert "long_press_ms = 601\n" in print_config(rig)
    rig.write(USER_FILE, long_press(602))
    assert "long_press_ms = 602\n" in print_config(rig)
    flags = ["--config", rig.write("other.ini", long_press(603))]
    assert "long_press_ms = 603\n" in print_config(rig, *flags)
    flags = ["--profile", rig.write("game.ini", long_press(604)), *flags]
    assert "long_press_ms = 604\n" in print_config(rig, *flags)
    assert "long_press_ms = 605\n" in print_config(rig, "--set", "touch.long_press_ms=605", *flags)


@pytest.mark.parametrize("profile", PROFILES)
def test_a_shipped_profile_is_valid_and_prints_what_reads_back(rig, profile):
    assert rig.run(TAPBOOTH, "--check-config", "--profile", profile, status=0).stderr == ""
    printed = print_config(rig, "--profile", profile)
    assert print_config(rig, "--config", rig.write("printed.ini", printed)) == printed


def test_a_file_from_a_windows_editor_reads_like_a_clean_one(rig):
    clean = rig.write("clean.ini", "[touch]\nmode = direct\nthreshold_mm = 4.5\n")
    saved = rig.write("saved.ini", "\ufeff[Touch]\r\n  Mode = direct  \r\n\tTHRESHOLD_MM=4.5")
    assert print_config(rig, "--config", saved) == print_config(rig, "--config", clean)
    assert print_config(rig, "--config", saved) != print_config(rig)


@pytest.mark.parametrize(
    "line, told",
    [
        ("long_pres_ms = 500", ["long_pres_ms", "long_press_ms"]),
        ("long_press_ms = soon", ["long_press_ms", "soon", "expected"]),
        ("mode = pointy", ["mode", "pointy", "trackpad"]),
        ("mode = " + "x" * 100_000, ["long"]),
    ],
    ids=["unknown key", "not a number", "unknown choice", "long line"],
)
@pytest.mark.parametrize("flags", [["--check-config"], ["--headless", "--", "echo", "started"]])
def test_a_mistake_is_named_with_its_file_and_line_and_starts_nothing(rig, flags, line, told):
    path = rig.write(USER_FILE, f"# mine\n[touch]\n{line}\n")
    result = rig.run(TAPBOOTH, *flags)
    assert (result.returncode, result.stdout) == (1, "")
    assert [word for word in [f"{path}:3", *told] if word not in result.stderr] == []


@pytest.mark.parametrize(
    "flags, told",
    [
        (["--config", "absent.ini"], "absent.ini"),
        (["--config", "/dev/zero"], "/dev/zero"),
        (["--profile", "no-such-profile"], "no-such-profile"),
        (["--set", "touch.mode"], "touch.mode"),
        (["--set", "touch.long_press_ms=-1"], "long_press_ms"),
        (["--no-such-flag"], "no-such-flag"),
    ],
)
def test_a_bad_flag_is_named(rig, flags, told):
    result = rig.run(TAPBOOTH, "--check-config", *flags)
    assert result.returncode == (2 if flags == ["--no-such-flag"] else 1)
    assert told in result.stderr


def test_the_game_can_be_named_in_a_file(rig):
    rig.write(USER_FILE, "[game]\ncommand = printf %s 'two words'\n")
    assert rig.run(TAPBOOTH, "--headless", status=0).stdout == "two words"


def test_the_longest_command_is_run_printed_and_reported_whole(rig):
    word = "x" * (4095 - len('"printf %s "'))
    rig.write(USER_FILE, f'[game]\ncommand = "printf %s {word}" ; long\n')
    assert rig.run(TAPBOOTH, "--headless", status=0).stdout == word
    printed = print_config(rig)
    assert print_config(rig, "--config", rig.write("printed.ini", printed)) == printed
    assert rig.booth("sleep", "600").do("get game.command")["value"] == f"printf %s {word}"
    rig.write(USER_FILE, f"[game]\ncommand = printf %s {word}xxx\n")
    assert "at most 4095 bytes" in rig.run(TAPBOOTH, "--check-config", status=1).stderr


def test_quotes_work_in_a_flag_and_on_the_socket(rig):
    booth = rig.booth("sleep", "600", settings={"picture.size": '"800x600"'})
    assert booth.do("get picture.size")["value"] == "800x600"
    assert booth.do('set picture.size "640x480" # small', "get picture.size")["value"] == "640x480"


def test_the_start_waits_for_a_slow_pipe(rig):
    script = '"$0" --print-config --config <(echo [touch]; sleep 0.3; echo mode = hover)'
    assert "mode = hover\n" in rig.run("bash", "-c", script, TAPBOOTH, status=0).stdout


def test_sighup_reloads_and_a_failed_reload_changes_nothing(rig):
    game = rig.play("wayland", "--size=400x400")
    rig.write(USER_FILE, "[bind]\ntap = button-middle\n[picture]\nscaling = integer\n")
    game.booth.process.signal(signal.SIGHUP)
    wait_equal(lambda: probe_box(game.booth.screenshot()), (440, 160, 400, 400))
    assert game.touch("tap 540 260").buttons() == click(100, 100, "middle")

    path = rig.write(USER_FILE, "[bind]\ntap = button-right\n[picture]\nscaling = huge\n")
    game.booth.process.signal(signal.SIGHUP)
    wait_until(lambda: f"{path}:4" in game.booth.process.output, "the complaint")
    assert game.touch("tap 740 460").buttons() == click(300, 300, "middle")


def test_a_reload_mid_drag_leaves_nothing_held(rig):
    game = rig.play("wayland")
    game.booth.do("touch down 1 300 200", "touch move 1 500 400")
    game.probe.wait_for("button")
    rig.write(USER_FILE, "[bind]\ndrag = button-middle\n")
    game.booth.process.signal(signal.SIGHUP)
    wait_equal(lambda: game.booth.do("get bind.drag")["value"], "button-middle")
    game.touch("touch up 1")
    assert game.probe.held() == set()
