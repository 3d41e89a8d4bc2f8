core_sources += files(
  'controls.c',
  'gesture.c',
  'layout.c',
  'mouse_history.c',
  'pose.c',
  'router.c',
  'shortcut.c',
  'swipe.c',
)
