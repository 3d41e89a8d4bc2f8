"""A QEMU machine with a screen, no network and no input device."""

import json
import socket
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

SCREEN_PX = (1280, 800)
PATIENCE_S = 480
KERNEL_OPTIONS = [
    "root=/dev/vda", "rw", "init=/first-boot", "console=ttyS0", "quiet", "panic=-1",
    "module_blacklist=button",  # libinput would count the power button as a keyboard
    "mitigations=off", "no_timer_check",  # both suffer under emulation
]


@dataclass
class Model:
    image: Path
    qemu_options: tuple[str, ...] = ()
    kernel_options: tuple[str, ...] = ()


class Channel:
    """JSON lines over a socket that QEMU inherits."""

    def __init__(self) -> None:
        ours, self.theirs = socket.socketpair()
        ours.settimeout(PATIENCE_S)
        self.stream = ours.makefile("rw")

    def send(self, message: object) -> None:
        print(json.dumps(message), file=self.stream, flush=True)

    def receive(self) -> Any:
        line = self.stream.readline()
        assert line, "the machine has stopped"
        message = json.loads(line)
        assert "error" not in message, message["error"]
        return self.receive() if "event" in message else message


class Machine:
    def __init__(self, model: Model, shared: Path) -> None:
        """Start booting. The guest sees `shared` as /mnt, and the disk keeps no change."""
        self.shared, image = shared, model.image
        self.is_sharing = True
        self.console = shared / "console.log"
        self.agent, self.monitor = Channel(), Channel()
        agent_fd, monitor_fd = self.agent.theirs.fileno(), self.monitor.theirs.fileno()
        self.qemu = subprocess.Popen([
            "qemu-system-x86_64", "-accel", "tcg", "-smp", "2", "-m", "2G", "-no-reboot",
            "-machine", "q35,i8042=off,vmport=off", "-nodefaults", "-nic", "none",
            # This card has no cursor plane, so its screenshots hold all that a person would see.
            "-display", "none", "-device", "VGA,xres={},yres={}".format(*SCREEN_PX),
            "-kernel", image / "vmlinuz", "-initrd", image / "initrd.img",
            "-append", " ".join([*KERNEL_OPTIONS, *model.kernel_options]),
            "-serial", f"file:{self.console}",
            "-drive", f"file={image / 'disk.img'},format=raw,if=virtio,snapshot=on",
            "-virtfs", f"local,path={shared},mount_tag=host,security_model=none",
            "-chardev", f"socket,id=monitor,fd={monitor_fd}", "-mon", "monitor,mode=control",
            "-chardev", f"socket,id=agent,fd={agent_fd}", "-device", "virtio-serial",
            "-device", "virtserialport,chardev=agent,name=agent", *model.qemu_options,
        ], pass_fds=[agent_fd, monitor_fd], stdin=subprocess.DEVNULL, cwd=shared)
        self.agent.theirs.close()
        self.monitor.theirs.close()

    def stop_sharing(self) -> None:
        """Gives the guest a copy, since the kernel's 9p driver hangs after a suspend."""
        self.run("mkdir /srv/copy; cp -a /mnt/probe* /mnt/*.deb /srv/copy")
        self.run("umount --lazy /mnt; mount --bind /srv/copy /mnt")
        self.is_sharing = False

    def wait_for_boot(self) -> None:
        self.monitor.receive()
        self.ask_qemu("qmp_capabilities")
        self.agent.receive()

    def stop(self) -> None:
        self.qemu.kill()
        self.qemu.wait()

    def ask_qemu(self, command: str, **arguments: str) -> Any:
        self.monitor.send({"execute": command, "arguments": arguments})
        return self.monitor.receive()["return"]

    def ask_agent(self, verb: str, *arguments: object) -> Any:
        self.agent.send([verb, *arguments])
        return self.agent.receive()["result"]

    def run(self, command: str, check: bool = True) -> str:
        """Run a shell command as root, and return all that it printed."""
        status, output = self.ask_agent("run", command)
        assert status == 0 or not check, f"{command} gave status {status}:\n{output}"
        return output.strip()

    def screenshot(self) -> Image.Image:
        """What the graphics card is scanning out."""
        path = self.shared / "screen.ppm"
        self.ask_qemu("screendump", filename=str(path))
        with Image.open(path) as picture:
            return picture.convert("RGB")
