"""Settings follow the game, and not the program that runs it."""

import re
import shutil

import pytest

from harness import wait_equal
from harness.menu import choose

RUNS_GAME = "import os\nos.execvp('sh', ['sh', '-c', 'exec $GAME'])\n"


def start(rig, *command, env=None):
    game = " ".join(map(str, rig.probe("wayland").command))
    env = {"GAME": game, "PATH": f"{rig.folder}/bin:/usr/bin", **(env or {})}
    booth = rig.booth(*command, env=env)
    booth.do("wait window 20000")
    return booth


def zoom(booth):
    return booth.do("get speed.zoom")["value"]


def copy_probe(rig, name):
    """Returns the probe's command, with its program at that path."""
    program, *arguments = rig.probe("wayland").command
    path = rig.folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        shutil.copy(program, path)
    return [path, *arguments]


@pytest.mark.parametrize("one, same, other", [
    ("python3 a.py", "python3 -u a.py --fullscreen", "python3 b.py"),
    ("python3 a.py -iwad one.wad", "python3 a.py -iwad one.wad -video soft",
     "python3 a.py -iwad two.wad"),
    ("python3 game-1.9/a.py", "python3 game-1.10/a.py", "python3 other/a.py"),
])
def test_games_under_one_runner_have_their_own_settings(rig, one, same, other):
    for name in "a.py", "b.py", "game-1.9/a.py", "game-1.10/a.py", "other/a.py":
        rig.write(name, RUNS_GAME)
    start(rig, *one.split()).do("set speed.zoom 2", "save")
    booth = start(rig, *other.split())
    assert zoom(booth) == "1"
    booth.do("set speed.zoom 3", "save")
    assert zoom(start(rig, *same.split())) == "2"


def test_one_program_name_in_two_folders_is_two_games(rig):
    for folder, value in ("a", 2), ("b", 3):
        booth = start(rig, *copy_probe(rig, f"{folder}/game"))
        assert zoom(booth) == "1"
        booth.do(f"set speed.zoom {value}", "save")
    assert [zoom(start(rig, *copy_probe(rig, f"{each}/game"))) for each in "ab"] == ["2", "3"]


def test_a_change_while_a_shell_loads_the_game_goes_with_that_game(rig):
    rig.run("mkfifo", "gate", status=0)
    script = "read go <gate; exec " + " ".join(map(str, rig.probe("wayland").command))
    booth = rig.booth("sh", "-c", script)
    choose(booth, "menu-settings", "settings-zoom", "setting-speed.zoom-less", "menu-close")
    (rig.folder / "gate").write_text("\n")
    booth.do("wait window 20000")
    assert zoom(booth) == "0.75"
    booth.process.stop()
    assert zoom(rig.play("wayland").booth) == "0.75"
    assert zoom(rig.booth("sh", "-c", "sleep 600")) == "1"


def test_a_game_that_runs_its_own_parts_keeps_its_settings(rig):
    parts = [" ".join(map(str, copy_probe(rig, f"seed/{name}"))) for name in ("intro", "crewgen")]
    shutil.copy("/bin/sh", rig.folder / "seed/is")
    rig.write("parts", "\n".join(parts))
    script = rig.write("bin/seed", "#!/bin/sh\nexec seed/is parts\n")
    script.chmod(0o755)
    booth = start(rig, script)
    booth.do("set speed.zoom 2", "save")
    with open(parts[0].partition("--commands=")[2], "w") as intro:
        intro.write("exit 0\n")
    wait_equal(lambda: booth.status("game.executable"), "crewgen")
    assert zoom(booth) == "2"


def install(rig, *names):
    """Stand-ins for Wine and its like, which all run the probe."""
    for name in names:
        rig.write(name, "#!/bin/sh\nexec $GAME\n").chmod(0o755)


def under_steam(rig, app_id, proton):
    install(rig, "steam/reaper", f"steam/{proton}/proton")
    rig.write("games/game.exe", "")
    return start(rig, "steam/reaper", "SteamLaunch", f"AppId={app_id}", "--",
                 f"steam/{proton}/proton",
                 "waitforexitandrun", "games/game.exe", env={"SteamAppId": app_id})


def test_a_steam_game_keeps_its_settings_under_another_proton(rig):
    under_steam(rig, 10, "Proton 9.0 (Beta)").do("set speed.zoom 2", "save")
    assert zoom(under_steam(rig, 10, "Proton - Experimental")) == "2"
    assert zoom(under_steam(rig, 20, "Proton 9.0 (Beta)")) == "1"


def test_a_launchers_secrets_are_no_part_of_a_game_and_are_stored_nowhere(rig):
    install(rig, "bin/wine")
    booths = []
    for code in "Code1a", "Code2b":
        booths += [start(rig, "wine", "Game.exe", f"-AUTH_PASSWORD={code}", "-epicusername=Secret")]
        assert zoom(booths[-1]) == str(len(booths))
        booths[-1].do("learn relative.gain_x=2", "set speed.zoom 2", "save")
    files = [path for path in (rig.folder / "state").rglob("*") if path.is_file()]
    texts = [f"{path.name} {path.read_text()}" for path in files]
    texts += [booth.process.output + booth.ctl("export", status=0).stdout for booth in booths]
    assert len(files) == 3 and not re.search("code[12]|secret", "".join(texts), re.IGNORECASE)


def test_wrappers_in_front_of_wine_leave_a_game_the_same(rig):
    install(rig, "bin/wine")
    start(rig, "wine", "Game.exe").do("set speed.zoom 2", "save")
    assert zoom(start(rig, "env", "A=1", "nice", "wine", "Game.exe")) == "2"
    assert zoom(start(rig, "env", "A=1", "nice", "wine", "Other.exe")) == "1"
