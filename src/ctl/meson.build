yaml = dependency('yaml-0.1', include_type: 'system')
pixman = dependency('pixman-1', include_type: 'system')
png = dependency('libpng', include_type: 'system')
recording_sources = files(
  'evemu.c',
  'getevent.c',
  'libinput.c',
  'touchscreen.c',
  'protocol_a.c',
  'recording.c',
  'text.c',
  'trace.c',
)

tapboothctl = executable(
  'tapboothctl',
  command_sources,
  recording_sources,
  'calibrate.c',
  'capture.c',
  'imports.c',
  'kiosk.c',
  'looking.c',
  'main.c',
  'print.c',
  'record.c',
  'recording_files.c',
  'replay.c',
  'session.c',
  'share.c',
  'shot.c',
  client_header.process(protocols['screencopy']),
  protocol_code.process(protocols['screencopy']),
  include_directories: includes,
  dependencies: [storage_dep, crypt, json, yaml, math, wayland_client, pixman, png],
  install: true,
)
run_command('ln', '-sfn', meson.project_source_root() / 'data/profiles', meson.current_build_dir() / 'profiles', check: true)
