compositor_sources += files(
  'constraints.c',
  'cursor.c',
  'idle.c',
  'keyboard.c',
  'pointer.c',
)
