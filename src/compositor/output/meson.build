compositor_sources += files(
  'nested_wayland.c',
  'nested_x11.c',
  'output.c',
  'output_manager.c',
  'presenter.c',
)
