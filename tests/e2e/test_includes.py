"""The check that keeps includes pointing one way."""

import shutil

import pytest

from harness import PROJECT


@pytest.mark.parametrize(
    "source, header, told",
    [
        ("core/output/pacer.c", '"core/map/edge.h"', ["upwards", "cycle"]),
        ("overlay/marks.c", '"app/app.h"', ["upwards", "cycle"]),
        ("overlay/marks.c", "<ipc/wire/json.h>", ["upwards"]),
        ("core/filter.c", "<time.h>", ["not for the core"]),
        ("ctl/main.c", '"session/game.h"', ["not for ctl"]),
    ],
)
def test_a_wrong_include_is_named(rig, source, header, told):
    for top in "src", "include":
        shutil.copytree(PROJECT / top, rig.folder / top)
    check = PROJECT / "scripts/check-includes", rig.folder
    rig.run(*check, status=0)
    with (rig.folder / "src" / source).open("a") as file:
        file.write(f"#include {header}\n")
    complaint = rig.run(*check, status=1).stderr
    assert [word for word in [source, *told] if word not in complaint] == []
