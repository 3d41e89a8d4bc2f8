compositor_sources = []
subdir('base')
subdir('output')
subdir('shell')
subdir('seat')
subdir('input')
host_protocols = []
foreach name : ['xdg-shell', 'xdg-decoration', 'viewporter', 'fractional-scale', 'idle-inhibit', 'pointer-constraints']
  host_protocols += [client_header.process(protocols[name]), protocol_code.process(protocols[name])]
endforeach
compositor_needs = [
  session_dep,
  wayland_client,
  dependency('libdrm', include_type: 'system'),
  dependency('libinput'),
  dependency('pixman-1', include_type: 'system'),
  dependency('xcb'),
  dependency('xcb-screensaver'),
]
compositor_dep = declare_dependency(
  link_with: static_library(
    'compositor',
    compositor_sources,
    server_header.process(protocols['xdg-shell'], protocols['cursor-shape'], protocols['pointer-constraints']),
    host_protocols,
    dependencies: compositor_needs,
  ),
  dependencies: compositor_needs,
)
