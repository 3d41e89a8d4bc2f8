"""An installed tapbooth needs nothing of the checkout."""

import shutil

from harness import PROJECT
from harness.probe import click


def test_an_install_from_a_clone_runs_with_the_clone_removed(rig):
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

    game = rig.play("wayland", program=prefix / "bin/tapbooth", flags=["--profile", "direct"])
    ctl = prefix / "bin/tapboothctl", "--socket", game.booth.socket_path
    rig.run(*ctl, "long-press", 400, 300, status=0)
    game.settle()
    assert game.probe.buttons() == click(400, 300)
    pages = {path.name for path in prefix.glob("share/man/*/*")}
    assert pages >= {"tapbooth.1", "tapbooth.5", "tapboothctl.1"}
