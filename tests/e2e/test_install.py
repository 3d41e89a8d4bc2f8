"""An installed tapbooth needs nothing of the checkout."""

import json
import shutil

import pytest

from harness import PROJECT
from harness.menu import targets
from harness.probe import click


@pytest.mark.slow
def test_an_install_from_a_clone_runs_with_the_clone_removed_and_the_tree_moved(rig):
    clone, prefix = rig.folder / "clone", rig.folder / "prefix"
    rig.write(".gitconfig", "[safe]\ndirectory = *\n")
    rig.run("git", "clone", "--depth=1", PROJECT.as_uri(), clone, status=0)
    for command in (
        ["setup", "build", f"--prefix={prefix}", "--buildtype=plain"],
        ["compile", "-C", "build"],
        ["install", "-C", "build"],
    ):
        rig.run("meson", *command, cwd=clone, status=0, timeout=600)
    installed = (clone / "build/meson-logs/install-log.txt").read_text().splitlines()
    assert [path for path in installed if not path.startswith(("#", str(prefix)))] == []
    shutil.rmtree(clone)
    prefix = prefix.rename(rig.folder / "moved here")

    game = rig.play("wayland", program=prefix / "bin/tapbooth", flags=["--profile", "direct"])
    ctl = prefix / "bin/tapboothctl", "--socket", game.booth.socket_path
    rig.run(*ctl, "long-press", 400, 300, status=0)
    game.settle()
    assert game.probe.buttons() == click(400, 300)
    game.booth.do("set overlay.language de", "key menu")
    assert targets(game.booth)["menu-settings"]["label"] == "Einstellungen"
    pages = {path.name for path in prefix.glob("share/man/*/*")}
    assert pages >= {"tapbooth.1", "tapbooth.5", "tapboothctl.1"}


def test_a_build_without_the_companion_installs_nothing_of_it(rig):
    def plan(companion):
        build = rig.folder / companion
        rig.run("meson", "setup", f"-Dcompanion={companion}", build, PROJECT, status=0, timeout=120)
        return [(build / f"meson-info/intro-{part}.json").read_text()
                for part in ("installed", "dependencies")]

    installed, dependencies = plan("enabled")
    assert "tapbooth-companion" in installed and "libpulse" in dependencies
    installed, dependencies = plan("disabled")
    assert "tapbooth-companion" not in installed and "libpulse" not in dependencies


def test_the_default_prefix_puts_the_services_files_where_they_are_looked_for(rig):
    rig.run("meson", "setup", "build", PROJECT, status=0, timeout=120)
    installed = json.loads((rig.folder / "build/meson-info/intro-installed.json").read_text())
    assert {"/etc/pam.d/tapbooth", "/usr/local/lib/systemd/system/tapbooth.service",
            "/usr/local/lib/sysusers.d/tapbooth.conf"} <= set(installed.values())
    assert [path for path in installed.values() if "session-" in path] == []
