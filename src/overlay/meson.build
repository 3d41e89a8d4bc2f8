overlay_dep = declare_dependency(
  link_with: static_library(
    'overlay',
    'marks.c',
    'overlay.c',
    'panel.c',
    'requests.c',
    'state.c',
    server_header.process(protocols['tapbooth-panel'], protocols['xdg-shell']),
    protocol_code.process(protocols['tapbooth-panel']),
    dependencies: [compositor_dep, json],
  ),
  dependencies: [compositor_dep, json],
)
