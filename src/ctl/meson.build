yaml = dependency('yaml-0.1', include_type: 'system')
recording_sources = files(
  'evemu.c',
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
  'main.c',
  'print.c',
  'record.c',
  'recording_files.c',
  'replay.c',
  'session.c',
  include_directories: includes,
  dependencies: [json, yaml, math],
  install: true,
)
