"""apt on the running machine. This runs last, because it leaves the service disabled."""

from .tablet import CONFIG


def test_upgrading_removing_and_installing_afresh(tablet, package):
    tablet.play()
    game, settings = tablet.status("game.pid"), tablet.run(f"cat {CONFIG}")
    tablet.run(f"dpkg --install /mnt/{package.name}")
    assert (tablet.status("game.pid"), tablet.run(f"cat {CONFIG}")) == (game, settings)
    assert tablet.service("UnitFileState") == "enabled"

    tablet.run("dpkg --purge tapbooth")
    assert tablet.probe.events("term")
    assert tablet.run("find /etc -name '*tapbooth*'") == ""

    tablet.run(f"dpkg --install /mnt/{package.name}")
    assert tablet.service("UnitFileState") == "disabled"
    assert tablet.service("ActiveState") == "inactive"
