ui_needs = [
  session_dep,
  dependency('cairo', include_type: 'system'),
  dependency('libdrm', include_type: 'system'),
]
ui_dep = declare_dependency(
  link_with: static_library(
    'ui',
    'controls.c',
    'debug.c',
    'legend.c',
    'notice.c',
    'overlay.c',
    'paint.c',
    'ring.c',
    'sprite.c',
    server_header.process(protocols['xdg-shell']), # for wlroots_compat.h
    dependencies: ui_needs,
  ),
  dependencies: ui_needs,
)
