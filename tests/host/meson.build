executable(
  'test-host',
  files('constraint.c', 'display.c', 'hardware.c', 'input.c', 'main.c', 'window.c'),
  server_header.process(protocols['xdg-shell'], protocols['pointer-constraints']),
  dependencies: [scripting, wlroots, wayland_server, xkbcommon, math, dependency('libdrm', include_type: 'system')],
  include_directories: includes,
  override_options: unsanitized,
)
