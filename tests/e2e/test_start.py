"""Starting by touch: the page of installed games, and failures that nobody would see in a log."""

import os
import pty
import shlex

import pytest

from harness import PROJECT, TAPBOOTH, TAPBOOTHCTL, wait_until
from harness.booth import Booth
from harness.menu import choose, targets


def add_entry(rig, name, command, more="Categories=Game;", folder="data"):
    rig.write(f"{folder}/applications/{name}.desktop",
              f"[Desktop Entry]\nType=Application\nName={name.title()}\nExec={command}\n{more}\n")


def start(rig, *words, host=None, **popen):
    env = {**(host or rig.wayland_host()).env, "XDG_DATA_DIRS": rig.folder / "data"}
    return rig.spawn(TAPBOOTH, "--socket", rig.runtime_dir / "socket", *words, env=env, **popen)


def showing(rig, process, control):
    """A connection to the run that shows it. tapbooth starts anew, so earlier ones may break."""
    def lists_it():
        reply = rig.run(TAPBOOTHCTL, "-s", rig.runtime_dir / "socket", "controls").stdout
        assert process.running, process.output
        return f'"{control}"' in reply

    wait_until(lists_it, control)
    return Booth(rig, process, rig.runtime_dir / "socket")


def press_last(booth, name):
    """The run may end before it replies."""
    booth.control.send("tap %d %d" % booth.control_centre(name))


def test_a_tap_starts_a_game_and_its_end_leads_back(rig):
    probe = rig.probe("x11", "--title=50%%")
    (rig.folder / "its folder").mkdir()
    add_entry(rig, "castles", f"{shlex.join(map(str, probe.command))} %U",
              f"Categories=StrategyGame;Game;\nPath={rig.folder}/its folder")
    add_entry(rig, "boxed", "sh", folder=".local/share/flatpak/exports/share")
    add_entry(rig, "editor", "sh", "Categories=Office;")
    add_entry(rig, "hidden", "sh", "Categories=Game;\nNoDisplay=true")
    add_entry(rig, "rogue", "sh", "Categories=Game;\nTerminal=true")
    add_entry(rig, "removed", "no-such-program")
    own = (PROJECT / "data/app.tapbooth.Tapbooth.desktop").read_text()
    rig.write("data/applications/app.tapbooth.Tapbooth.desktop",
              own.replace("Exec=tapbooth", "Exec=sh"))
    process = start(rig, *own.partition("Exec=tapbooth")[2].partition("\n")[0].split())

    for way_out in "its own", "the menu's":
        booth = showing(rig, process, "game-castles")
        assert list(targets(booth)) == ["menu-close", "game-boxed", "game-castles"]
        probe.forget()
        press_last(booth, "game-castles")
        probe.wait_for("ready")
        booth = Booth(rig, process, rig.runtime_dir / "socket")
        booth.wait_status("game.title", "50%")
        assert os.readlink(f"/proc/{probe.pid}/cwd") == f"{rig.folder}/its folder"
        if way_out == "its own":
            probe.write(b"exit 0\n")
        else:
            choose(booth, "menu-quit")
            booth.do("sleep 400")
            press_last(booth, "menu-quit")
    press_last(showing(rig, process, "game-castles"), "menu-close")
    assert process.wait() == 0


def test_a_steam_entry_shows_the_launch_option_and_a_failure_leads_back(rig):
    add_entry(rig, "portal", "sh steam://rungameid/400")
    add_entry(rig, "broken", "sh -c 'exit 3'")
    process = start(rig, "--games")
    booth = showing(rig, process, "game-portal")
    booth.press("game-portal")
    assert targets(booth)["start-message"]["label"].endswith('/tapbooth" --fullscreen -- %command%')
    booth.press("start-ok")
    press_last(booth, "game-broken")
    booth = showing(rig, process, "start-message")
    assert targets(booth)["start-message"]["label"] == "sh exited with status 3"
    booth.press("start-ok")
    assert "game-portal" in targets(booth)


def test_many_games_are_on_several_leaves(rig):
    for number in range(100):
        add_entry(rig, f"g{number:02}", "sh")
    booth = showing(rig, start(rig, "--games"), "game-g00")
    seen = set(targets(booth))
    for _ in range(20):
        if "menu-next" in targets(booth):
            booth.press("menu-next")
            seen |= set(targets(booth))
    assert len([name for name in seen if name.startswith("game-")]) == 100


def test_closing_the_window_during_a_game_does_not_lead_back(rig):
    host, probe = rig.wayland_host(), rig.probe("wayland")
    process = start(rig, "--games", "--", *probe.command, host=host)
    probe.wait_for("focus", state="in")
    host.do("close")
    probe.wait_for("close")
    host.do("close")
    assert process.wait() == 0


@pytest.mark.parametrize("words, status, cause", [
    ([], 2, "no game"),
    (["--", "no-such-game"], 127, "cannot run no-such-game"),
    (["--set", "touch.mod=1", "--", "sh"], 1, "touch.mod"),
    (["--", "true"], 0, "hands over to a launcher that is already running"),
])
def test_a_failure_shows_on_the_screen_unless_there_is_a_terminal(rig, words, status, cause):
    process = start(rig, *words)
    booth = showing(rig, process, "start-message")
    assert cause in targets(booth)["start-message"]["label"]
    press_last(booth, "start-ok")
    assert process.wait() == status and cause in process.output

    ours, theirs = pty.openpty()
    assert start(rig, *words, stderr=theirs).wait(10) == status
    assert cause in os.read(ours, 4096).decode()
    os.close(ours)
    os.close(theirs)


@pytest.mark.slow
def test_a_failure_that_nobody_taps_ends_by_itself(rig):
    assert start(rig, "--", "no-such-game").wait(60) == 127
