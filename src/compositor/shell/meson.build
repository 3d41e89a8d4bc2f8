compositor_sources += files(
  'picture.c',
  'watchdog.c',
  'window.c',
  'xdg_shell.c',
  'xwayland.c',
)
