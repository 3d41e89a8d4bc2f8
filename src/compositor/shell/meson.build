compositor_sources += files(
  'picture.c',
  'thumbnail.c',
  'watchdog.c',
  'window.c',
  'x11_guard.c',
  'x11_screen.c',
  'x11_window.c',
  'xdg_shell.c',
  'xwayland.c',
)
