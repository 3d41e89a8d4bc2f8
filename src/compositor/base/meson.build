compositor_sources += files(
  'platform.c',
  'strangers.c',
)
