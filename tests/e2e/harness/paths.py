"""Where the programs under test are."""

import json
import os
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("TAPBOOTH_BUILD", PROJECT / "build-test")).resolve()
TAPBOOTH = BUILD / "src/app/tapbooth"
TAPBOOTHCTL = BUILD / "src/ctl/tapboothctl"
WATCHER = BUILD / "src/watcher/tapbooth-watcher"


def build_option(name):
    options = json.loads((BUILD / "meson-info/intro-buildoptions.json").read_text())
    return next(option["value"] for option in options if option["name"] == name)
