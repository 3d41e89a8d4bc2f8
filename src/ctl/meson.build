yaml = dependency('yaml-0.1', include_type: 'system')
recording_sources = files(
  'evemu.c',
  'getevent.c',
  'libinput.c',
  'panel.c',
  'protocol_a.c',
  'recording.c',
  'text.c',
  'trace.c',
)

tapboothctl = executable(
  'tapboothctl',
  command_sources,
  recording_sources,
  'imports.c',
  'kiosk.c',
  'main.c',
  'print.c',
  'record.c',
  'recording_files.c',
  'replay.c',
  'session.c',
  'share.c',
  c_args: '-DTAPBOOTH_WATCHER_DIR="@0@"'.format(keeper_dir),
  include_directories: includes,
  dependencies: [storage_dep, crypt, json, yaml, math],
  install: true,
)
run_command('ln', '-sfn', meson.project_source_root() / 'data/profiles', meson.current_build_dir() / 'profiles', check: true)
