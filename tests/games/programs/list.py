"""A long GTK 3 list. It prints `scrolled PIXELS` whenever it moves."""

import gi

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk  # noqa: E402

rows = "\n".join(f"{row} {str(7**row)[:row % 40 + 10] * 3}" for row in range(300))
window, scroller = Gtk.Window(), Gtk.ScrolledWindow(child=Gtk.Label(label=rows))
scroller.get_vadjustment().connect(
    "value-changed", lambda place: print("scrolled", place.get_value(), flush=True))
window.add(scroller)
window.show_all()
Gtk.main()
