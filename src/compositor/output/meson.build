# These know no wlroots and no clock, so a unit test drives them.
schedule_sources = files('allowance.c', 'display_lead.c', 'refresh.c', 'schedule.c')

compositor_sources += schedule_sources + files(
  'host.c',
  'host_window.c',
  'nested_wayland.c',
  'nested_x11.c',
  'output.c',
  'output_manager.c',
  'presenter.c',
  'title_bar.c',
)
