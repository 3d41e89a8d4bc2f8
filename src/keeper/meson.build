executable(
  'tapbooth-keeper',
  'family.c',
  'main.c',
  'sandbox.c',
  process_sources,
  state_folder_sources,
  text_sources,
  include_directories: includes,
  install: true,
  install_dir: keeper_dir,
)
