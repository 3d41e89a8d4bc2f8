"""The .deb itself."""

import json
import subprocess

from harness import BUILD


def test_lintian_finds_no_error(package):
    result = subprocess.run(["lintian", "--fail-on=error", package], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_package_has_the_project_s_version(package):
    project = json.loads((BUILD / "meson-info/intro-projectinfo.json").read_text())
    assert package.name.split("_")[1] == project["version"]
