executable(
  'tapbooth-keeper',
  'main.c',
  process_sources,
  include_directories: includes,
  install: true,
  install_dir: keeper_dir,
)
