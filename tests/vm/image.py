"""Clean Debian 13 disks that hold what the package needs, but not the package."""

import hashlib
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

CACHE = Path(f"/var/tmp/tapbooth-vm-{os.getuid()}")
SYSTEM = ["linux-image-amd64", "initramfs-tools", "zstd", "systemd-sysv", "udev"]
FOR_THE_TESTS = [
    "python3-evdev", "openttd", "openttd-opengfx", "seatd", "kbd", "procps", "sudo", "wlr-randr",
    "polkitd",  # recommended by the package
]
UNREAD = ["/usr/share/doc/*", "/usr/share/locale/*", "/usr/share/man/*"]
ENVIRONMENT = {
    "TMPDIR": "/var/tmp",
    # An ordinary user gets a fake chroot, which needs these two inside bubblewrap.
    "FAKEROOTDONTTRYCHOWN": "1",
    "LD_LIBRARY_PATH": f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}/systemd",
}

# A full initramfs is slow to make and, under emulation, slow to unpack.
SMALL_INITRAMFS = r"""
mkdir -p "$1/etc/initramfs-tools/conf.d"
echo MODULES=list >"$1/etc/initramfs-tools/conf.d/small"
printf '%s\n' virtio_pci virtio_blk ext4 9p 9pnet_virtio >"$1/etc/initramfs-tools/modules"
"""
FINISH = r"""
chroot "$1" systemctl disable seatd
echo tablet >"$1/etc/hostname"
printf '%s\n' '#!/bin/sh' 'mount -t 9p host /mnt && exec /mnt/guest/first-boot' >"$1/first-boot"
chmod +x "$1/first-boot"
cp "$1"/boot/vmlinuz-* vmlinuz
cp "$1"/boot/initrd.img-* initrd.img
"""


def relations(package: Path, field: str) -> list[str]:
    """The machine has no network, so apt has to find these installed."""
    text = subprocess.check_output(["dpkg-deb", "--field", package, field], text=True)
    return re.findall(r"(?:^|, )([\w.+-]+)", text)


def make_image(name: str, packages: list[str]) -> Path:
    """Return a folder with disk.img, vmlinuz and initrd.img, made once for each recipe."""
    recipe = [
        "mmdebstrap", "--quiet", "--variant=apt", "--format=ext4", "--dpkgopt=force-unsafe-io",
        # Root would otherwise run the packages' scripts among the host's own processes.
        f"--mode={'unshare' if os.geteuid() == 0 else 'auto'}",
        *(f"--dpkgopt=path-exclude={path}" for path in UNREAD),
        f"--include={','.join(SYSTEM + FOR_THE_TESTS + packages)}",
        f"--essential-hook={SMALL_INITRAMFS}",
        f"--customize-hook={FINISH}",
        "trixie", "disk.img",
    ]
    folder = CACHE / name / hashlib.sha256(repr(recipe).encode()).hexdigest()[:12]
    if not folder.exists():
        shutil.rmtree(folder.parent, ignore_errors=True)
        partial = folder.with_name("partial")
        partial.mkdir(parents=True)
        subprocess.run(recipe, cwd=partial, env=os.environ | ENVIRONMENT, check=True)
        subprocess.run(["/sbin/resize2fs", "disk.img", "3G"], cwd=partial, check=True)
        partial.rename(folder)
    return folder
