executable(
  'tapbooth-devices',
  'main.c',
  text_sources,
  dependencies: [core_dep, dependency('libdrm', include_type: 'system'), dependency('libinput')],
  install: true,
  install_dir: keeper_dir,
)
