"""A virtual pointer, as a remote desktop makes one. No packaged tool can hold a button down."""

import socket
import struct

DISPLAY, REGISTRY, MANAGER, POINTER = 1, 2, 3, 4
MANAGER_NAME = b"zwlr_virtual_pointer_manager_v1\0"


def words(*numbers):
    return struct.pack(f"={len(numbers)}i", *numbers)


class RemotePointer(socket.socket):
    """Speaks Wayland's wire format itself."""

    def __init__(self, display_path):
        super().__init__(socket.AF_UNIX)
        self.connect(str(display_path))
        self._request(DISPLAY, 1, words(REGISTRY))
        # Binding repeats the global's name and interface as they were announced.
        self._request(REGISTRY, 0, self._find_manager()[:-4] + words(1, MANAGER))
        self._request(MANAGER, 0, words(0, POINTER))

    def _find_manager(self):
        while True:
            _, size_and_opcode = struct.unpack("=2I", self.recv(8, socket.MSG_WAITALL))
            announcement = self.recv((size_and_opcode >> 16) - 8, socket.MSG_WAITALL)
            if MANAGER_NAME in announcement:
                return announcement

    def _request(self, target, opcode, body=b""):
        self.sendall(words(target, (8 + len(body)) << 16 | opcode) + body)

    def _frame(self, opcode, *numbers):
        self._request(POINTER, opcode, words(0, *numbers))
        self._request(POINTER, 4)

    def move_by(self, dx, dy):
        self._frame(0, dx * 256, dy * 256)

    def move_to(self, x, y, width=1280, height=720):
        self._frame(1, x, y, width, height)

    def button(self, code, down):
        self._frame(2, code, down)
