"""A machine like a real tablet: a boot splash, a desktop, a sound card, and sleep."""

import pytest

from ..image import make_image, relations
from ..machine import Model

DESKTOP = ["plymouth", "lightdm", "lightdm-gtk-greeter", "xserver-xorg-core"]
FOR_THE_TESTS = ["bubblewrap", "python3-dbusmock"]
HARDWARE = (
    "-audiodev", "wav,id=speaker,path=speaker.wav", "-device", "intel-hda",
    "-device", "hda-output,audiodev=speaker", "-global", "ICH9-LPC.disable_s3=0",
)
SPLASH = ("splash", "plymouth.ignore-serial-consoles")


@pytest.fixture(scope="session")
def model(package):
    wanted = relations(package, "Depends") + relations(package, "Recommends")
    return Model(make_image("furnished", wanted + DESKTOP + FOR_THE_TESTS), HARDWARE, SPLASH)
