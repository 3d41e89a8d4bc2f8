compositor_sources += files(
  'platform.c',
)
