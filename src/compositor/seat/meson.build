compositor_sources += files(
  'characters.c',
  'constraints.c',
  'cursor.c',
  'gamepad.c',
  'idle.c',
  'keyboard.c',
  'pointer.c',
  'text_input.c',
)
