scripting = declare_dependency(
  link_with: static_library('scripting', 'log.c', 'script.c', override_options: unsanitized),
  include_directories: '.',
)
probe = declare_dependency(
  link_with: static_library('probe', 'probe.c', 'report.c', override_options: unsanitized),
  dependencies: scripting,
)

probe_protocols = []
foreach name : ['xdg-shell', 'pointer-constraints', 'relative-pointer', 'idle-inhibit', 'xdg-activation']
  probe_protocols += [client_header.process(protocols[name]), protocol_code.process(protocols[name])]
endforeach

executable(
  'probe-wayland',
  files('wayland.c', 'wayland_painter.c', 'wayland_pointer.c', 'wayland_seat.c', 'wayland_window.c'),
  probe_protocols,
  dependencies: [probe, wayland_client, xkbcommon],
  override_options: unsanitized,
)
executable(
  'probe-x11',
  'x11.c',
  dependencies: [probe, dependency('x11'), dependency('xi')],
  override_options: unsanitized,
)
executable(
  'probe-sdl',
  'sdl.c',
  dependencies: [probe, dependency('sdl2', include_type: 'system'), dependency('x11'), wayland_client],
  override_options: unsanitized,
)
executable(
  'sdl-game',
  'sdl_game.c',
  dependencies: [scripting, dependency('sdl2', include_type: 'system')],
  override_options: unsanitized,
)
executable(
  'hinter',
  'hinter.c',
  client_header.process(protocols['tapbooth-hints']),
  protocol_code.process(protocols['tapbooth-hints']),
  dependencies: [scripting, wayland_client],
  override_options: unsanitized,
)
shared_module(
  'moody-gpu',
  files('log.c', 'moody_gpu.c'),
  name_prefix: '',
  dependencies: [wlroots, wayland_server],
  override_options: unsanitized,
)
