core_sources += files(
  'bindings.c',
  'camera.c',
  'edge.c',
)
