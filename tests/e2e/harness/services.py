"""Stand-ins for the services that the companion uses, on a private D-Bus."""

import subprocess

import dbus

from .waiting import wait_until

MOCK = "org.freedesktop.DBus.Mock"
# Each lock is a pipe, which ends when its holder lets go, as logind's does.
INHIBIT = """
import os
ours, theirs = os.pipe()
os.set_blocking(ours, False)
self.locks = getattr(self, "locks", []) + [(args[0], ours)]
ret = dbus.types.UnixFd(theirs)
os.close(theirs)
"""
LIST_LOCKS = """
import select
ret = [what for what, fd in getattr(self, "locks", []) if not select.select([fd], [], [], 0)[0]]
"""


class Service:
    """One object of python-dbusmock's. It returns once its name is on the bus."""

    def __init__(self, bus, name, path, interface):
        self.interface = interface
        self.process = bus.rig.spawn(
            "python3", "-m", "dbusmock", "--system", name, path, interface, env=bus.env)
        wait_until(lambda: bus.connection.name_has_owner(name), name)
        self.object = bus.connection.get_object(name, path, introspect=False)
        self.mock = dbus.Interface(self.object, MOCK)

    def add_method(self, name, takes="", gives="", code=""):
        self.mock.AddMethod(self.interface, name, takes, gives, code)

    def add_properties(self, **values):
        self.mock.AddProperties(self.interface, dbus.Dictionary(values, "sv"))
        self.set(**values)

    def set(self, **values):
        self.mock.UpdateProperties(self.interface, dbus.Dictionary(values, "sv"))

    def calls(self):
        return [str(name) for _, name, _ in self.mock.GetCalls()]


class Logind(Service):
    def __init__(self, bus, backlights):
        name = "org.freedesktop.login1"
        super().__init__(bus, name, "/org/freedesktop/login1", f"{name}.Manager")
        self.add_method("Inhibit", "ssss", "h", INHIBIT)
        self.add_method("Locks", "", "as", LIST_LOCKS)
        self.add_method("PowerOff", "b")
        write = f"open('{backlights}/' + args[1] + '/brightness', 'w').write(str(int(args[2])))"
        self.mock.AddObject(
            "/org/freedesktop/login1/session/auto", f"{name}.Session", dbus.Dictionary({}, "sv"),
            [("SetBrightness", "ssu", "", write)])

    def locks(self):
        return set(map(str, self.object.Locks(dbus_interface=self.interface)))

    def prepare_for_sleep(self, sleeps):
        self.mock.EmitSignal(self.interface, "PrepareForSleep", "b", dbus.Array([sleeps], "v"))


class SystemBus:
    """`env` leads a program to it."""

    def __init__(self, rig):
        self.rig = rig
        address = f"unix:path={rig.runtime_dir}/system-bus"
        self.env = {"DBUS_SYSTEM_BUS_ADDRESS": address}
        daemon = rig.spawn("dbus-daemon", "--session", f"--address={address}", "--print-address",
                           stdout=subprocess.PIPE)
        with daemon.popen.stdout as announcement:
            assert announcement.readline()
        self.connection = dbus.bus.BusConnection(address)
        rig.callback(self.connection.close)

    def battery(self, percent):
        name = "org.freedesktop.UPower"
        path = "/org/freedesktop/UPower/devices/DisplayDevice"
        service = Service(self, name, path, f"{name}.Device")
        service.add_properties(IsPresent=True, Percentage=float(percent), State=dbus.UInt32(2),
                               WarningLevel=dbus.UInt32(1))
        return service

    def sensor(self, orientation):
        name = "net.hadess.SensorProxy"
        service = Service(self, name, "/net/hadess/SensorProxy", name)
        service.add_method("ClaimAccelerometer")
        service.add_method("ReleaseAccelerometer")
        service.add_properties(HasAccelerometer=True, AccelerometerOrientation=orientation)
        return service
