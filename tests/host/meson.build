executable(
  'test-host',
  files('constraint.c', 'input.c', 'main.c', 'window.c'),
  server_header.process(protocols['xdg-shell'], protocols['pointer-constraints']),
  dependencies: [scripting, wlroots, wayland_server, xkbcommon],
  override_options: unsanitized,
)
