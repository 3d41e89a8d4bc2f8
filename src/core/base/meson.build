core_sources += files(
  'density.c',
  'framing.c',
  'gamepad.c',
  'geometry.c',
  'settings.c',
)
