compositor_sources += files(
  'host.c',
  'host_window.c',
  'nested_wayland.c',
  'nested_x11.c',
  'output.c',
  'output_manager.c',
  'presenter.c',
  'title_bar.c',
)
