"""One package and one boot serve every test here. docs/kiosk.md describes them."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from harness import BUILD, PROJECT

from .image import make_image, relations
from .machine import Machine, Model
from .tablet import Tablet

HERE = Path(__file__).parent
collect_ignore = ["furnished"]  # too slow for every run, so it runs only when it is named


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
def model(package):
    """The machine's disk, and what it has besides a screen."""
    return Model(make_image("bare", relations(package, "Depends")))


@pytest.fixture(scope="session")
def machine(package, model, tmp_path_factory):
    """Booted once, after the steps that the manual gives."""
    shared = tmp_path_factory.mktemp("vm")
    shared.chmod(0o755)
    shutil.copytree(HERE / "guest", shared / "guest")
    shutil.copy(package, shared)
    for name in "wayland", "x11", "sdl":
        shutil.copy(BUILD / f"tests/clients/probe-{name}", shared)
    manual = (PROJECT / "docs/kiosk.md").read_text()
    (shared / "steps.sh").write_text(re.search(r"```sh\n(sudo apt .*?)```", manual, re.S)[1])

    machine = Machine(model, shared)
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
