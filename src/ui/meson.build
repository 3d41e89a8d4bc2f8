ui_needs = [
  config_dep,
  wlroots,
  dependency('cairo', include_type: 'system'),
  dependency('libdrm', include_type: 'system'),
]
ui_dep = declare_dependency(
  link_with: static_library(
    'ui',
    'cards.c',
    'controls.c',
    'debug.c',
    'overlay.c',
    'paint.c',
    'ring.c',
    'sprite.c',
    server_header.process(protocols['xdg-shell']), # for compat.h
    dependencies: ui_needs,
  ),
  dependencies: ui_needs,
)
