# What tapboothctl and the fuzzers share with the compositor. None of it needs a server.
command_sources = files('command.c', 'json.c', 'listener.c')
stroke_sources = files('stroke.c')

control_dep = declare_dependency(
  link_with: static_library(
    'control',
    command_sources,
    stroke_sources,
    'client.c',
    'connection.c',
    'control.c',
    'events.c',
    'hand.c',
    'hints.c',
    'report.c',
    'run.c',
    server_header.process(protocols['tapbooth-hints']),
    protocol_code.process(protocols['tapbooth-hints']),
    include_directories: includes,
    dependencies: [wayland_server, json, math],
  ),
  include_directories: includes,
  dependencies: [wayland_server, json, math],
)
