"""A HID device, made through the kernel's /dev/uhid."""

import os
import struct
import threading

DESTROY, GET_REPORT, GET_REPORT_REPLY, CREATE, INPUT, SET_REPORT, SET_REPORT_REPLY = (
    1, 9, 10, 11, 12, 13, 14)
BUS_USB = 3
EVENT_BYTES = 4380


class HidDevice:
    def __init__(self, name: str, descriptor: bytes, features: dict[str, str]) -> None:
        self.fd = os.open("/dev/uhid", os.O_RDWR)
        self.features = features
        os.write(self.fd, struct.pack("<I128s64s64sHH4I", CREATE, name.encode(), b"", b"",
                                      len(descriptor), BUS_USB, 0, 0, 0, 0) + descriptor)
        threading.Thread(target=self.answer, daemon=True).start()

    def answer(self) -> None:
        """The driver asks for features while it sets the device up."""
        while True:
            kind, request, report = struct.unpack_from("<IIB", os.read(self.fd, EVENT_BYTES))
            if kind == GET_REPORT:
                data = bytes.fromhex(self.features[str(report)])
                header = struct.pack("<IIHH", GET_REPORT_REPLY, request, 0, len(data))
                os.write(self.fd, header + data)
            elif kind == SET_REPORT:
                os.write(self.fd, struct.pack("<IIH", SET_REPORT_REPLY, request, 0))

    def send(self, report: bytes) -> None:
        os.write(self.fd, struct.pack("<IH", INPUT, len(report)) + report)

    def close(self) -> None:
        os.write(self.fd, struct.pack("<I", DESTROY))
