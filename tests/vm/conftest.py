"""One package and one boot serve every test here. docs/kiosk.md describes them."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from harness import BUILD, PROJECT

from .image import base_image
from .machine import Machine
from .tablet import Tablet

HERE = Path(__file__).parent


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if HERE in item.path.parents:
            item.add_marker(pytest.mark.slow)
            item.add_marker(pytest.mark.xdist_group("vm"))


@pytest.fixture(scope="session")
def package():
    command = [PROJECT / "scripts/package", BUILD / "package"]
    return Path(subprocess.check_output(command, text=True).strip())


@pytest.fixture(scope="session")
def machine(package, tmp_path_factory):
    """Booted once, after the steps that the manual gives."""
    shared = tmp_path_factory.mktemp("vm")
    shared.chmod(0o755)
    shutil.copytree(HERE / "guest", shared / "guest")
    for file in package, *(BUILD / f"tests/clients/probe-{name}" for name in ("wayland", "x11")):
        shutil.copy(file, shared)
    manual = (PROJECT / "docs/kiosk.md").read_text()
    (shared / "steps.sh").write_text(re.search(r"```sh\n(sudo apt .*?)```", manual, re.S)[1])

    machine = Machine(base_image(package), shared)
    try:
        machine.wait_for_boot()
        yield machine
    finally:
        machine.stop()
        print(machine.console.read_text(errors="replace")[-1500:])


@pytest.fixture
def tablet(machine):
    with Tablet(machine) as tablet:
        yield tablet
