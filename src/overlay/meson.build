overlay_needs = [
  config_dep,
  wlroots,
  dependency('cairo', include_type: 'system'),
  dependency('libdrm', include_type: 'system'),
]
overlay_dep = declare_dependency(
  link_with: static_library(
    'overlay',
    'cards.c',
    'controls.c',
    'debug.c',
    'overlay.c',
    'paint.c',
    'ring.c',
    'sprite.c',
    server_header.process(protocols['xdg-shell']), # for compat.h
    dependencies: overlay_needs,
  ),
  dependencies: overlay_needs,
)
