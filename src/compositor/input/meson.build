compositor_sources += files(
  'device.c',
  'devices.c',
  'intake.c',
  'key_device.c',
  'lid.c',
  'list_devices.c',
  'mouse.c',
  'pen_device.c',
  'touchscreen.c',
  'turning.c',
)
