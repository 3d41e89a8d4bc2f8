compositor_sources += files(
  'constraints.c',
  'cursor.c',
  'gamepad.c',
  'idle.c',
  'keyboard.c',
  'pointer.c',
  'text_input.c',
)
