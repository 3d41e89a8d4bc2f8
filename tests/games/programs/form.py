"""Usage: form.py gtk3|gtk4|qt FILE

A window of three equal rows: a text field, a button, and a field that has the focus at the start.
Enter writes the field's text to FILE.
"""

import sys
from pathlib import Path

toolkit, result = sys.argv[1], Path(sys.argv[2])


def run_qt():
    from PyQt6.QtWidgets import QApplication, QLineEdit, QPushButton, QVBoxLayout, QWidget

    application = QApplication([])
    window = QWidget()
    rows = QVBoxLayout(window)
    fields = QLineEdit(), QLineEdit()
    for row in fields[0], QPushButton("Done"), fields[1]:
        row.setFixedHeight(225)
        rows.addWidget(row)
    for field in fields:
        field.returnPressed.connect(lambda field=field: result.write_text(field.text()))
    fields[1].setFocus()
    window.show()
    application.exec()


def run_gtk(version):
    import gi

    gi.require_version("Gtk", f"{version}.0")
    from gi.repository import GLib, Gtk

    window = Gtk.Window()
    rows = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, homogeneous=True)
    fields = Gtk.Entry(), Gtk.Entry()
    for row in fields[0], Gtk.Button(label="Done"), fields[1]:
        (rows.add if version == 3 else rows.append)(row)
    for field in fields:
        field.connect("activate", lambda field: result.write_text(field.get_text()))
    (window.add if version == 3 else window.set_child)(rows)
    fields[1].grab_focus()
    (window.show_all if version == 3 else window.present)()
    GLib.MainLoop().run()


if toolkit == "qt":
    run_qt()
else:
    run_gtk(int(toolkit[-1]))
