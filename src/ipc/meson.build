# What tapboothctl and the fuzzers share with the compositor. None of it needs a server.
command_sources = files('wire/base64.c', 'wire/command.c', 'wire/json.c', 'wire/listener.c') + text_sources
finger_path_sources = files('wire/finger_path.c')

ipc_needs = [overlay_dep]
ipc_dep = declare_dependency(
  link_with: static_library(
    'ipc',
    command_sources,
    finger_path_sources,
    'client.c',
    'connection.c',
    'events.c',
    'hints.c',
    'inject.c',
    'ipc.c',
    'report.c',
    'run.c',
    'screens.c',
    'settings.c',
    'thumbnail.c',
    server_header.process(protocols['tapbooth-hints']),
    protocol_code.process(protocols['tapbooth-hints']),
    dependencies: ipc_needs,
  ),
  dependencies: ipc_needs,
)
