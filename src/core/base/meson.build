core_sources += files(
  'density.c',
  'framing.c',
  'geometry.c',
  'settings.c',
)
