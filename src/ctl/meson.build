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
sight_sources = files(
  'sight/cursor.c',
  'sight/gauge.c',
  'sight/image.c',
  'sight/landmark.c',
  'sight/motion.c',
)
fit_sources = files(
  'fit/capture.c',
  'fit/cursor.c',
  'fit/edges.c',
  'fit/findings.c',
  'fit/fit.c',
  'fit/lab.c',
  'fit/pan.c',
  'fit/zoom.c',
)

tapboothctl = executable(
  'tapboothctl',
  command_sources,
  recording_sources,
  sight_sources,
  fit_sources,
  client_header.process(protocols['screencopy']),
  protocol_code.process(protocols['screencopy']),
  'main.c',
  'print.c',
  'record.c',
  'recording_files.c',
  'replay.c',
  'session.c',
  include_directories: includes,
  dependencies: [core_dep, json, yaml, math, wayland_client],
  install: true,
)
