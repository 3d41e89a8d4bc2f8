core_sources += files(
  'aim.c',
  'bindings.c',
  'camera.c',
  'chase.c',
  'checked.c',
  'edge.c',
  'edge_scroll.c',
  'scroll.c',
  'stepper.c',
  'zoom.c',
)
