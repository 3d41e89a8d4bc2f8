core_sources += files(
  'density.c',
  'geometry.c',
  'settings.c',
)
