gio = dependency('gio-unix-2.0', version: '>=2.74', include_type: 'system', required: get_option('companion'))
pulse = dependency('libpulse-mainloop-glib', include_type: 'system', required: get_option('companion'))
has_companion = gio.found() and pulse.found()
if not has_companion
  subdir_done()
endif

executable(
  'tapbooth-companion',
  'backlight.c',
  'battery.c',
  'bus.c',
  'link.c',
  'main.c',
  'power.c',
  'sensor.c',
  'sound.c',
  '../ipc/wire/json.c',
  text_sources,
  include_directories: includes,
  dependencies: [gio, pulse, json, math],
  install: true,
)
