compositor_sources = []
subdir('base')
subdir('output')
subdir('shell')
subdir('seat')
subdir('input')
compositor_needs = [
  session_dep,
  wayland_client,
  dependency('libdrm', include_type: 'system'),
  dependency('libinput'),
  dependency('pixman-1', include_type: 'system'),
  dependency('xcb'),
]
compositor_dep = declare_dependency(
  link_with: static_library(
    'compositor',
    compositor_sources,
    server_header.process(protocols['xdg-shell'], protocols['cursor-shape'], protocols['pointer-constraints']),
    client_header.process(protocols['pointer-constraints']),
    protocol_code.process(protocols['pointer-constraints']),
    dependencies: compositor_needs,
  ),
  dependencies: compositor_needs,
)
