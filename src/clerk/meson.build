clerk_sources = files(
  'changes.c',
  'command.c',
  'describe.c',
  'file.c',
  'folders.c',
  'game_name.c',
  'identity.c',
  'ini.c',
  'match.c',
  'options.c',
  'perform.c',
  'player.c',
  'read.c',
  'refresh.c',
  'released_name.c',
  'rewrite.c',
  'save.c',
  'share.c',
  'state.c',
  'store.c',
  'vet.c',
  '../ipc/wire/json.c',
) + process_sources + state_folder_sources
clerk_args = '-DTAPBOOTH_DATA_DIR="@0@"'.format(data_dir)
clerk_needs = [config_dep, dependency('inih')]
clerk_dep = declare_dependency(
  link_with: static_library('clerk', clerk_sources, c_args: clerk_args, dependencies: clerk_needs),
  dependencies: clerk_needs,
)
executable('tapbooth-clerk', 'main.c', dependencies: clerk_dep, install: true, install_dir: keeper_dir)

# A program run from the build folder finds the profiles beside itself.
run_command('ln', '-sfn', meson.project_source_root() / 'data/profiles', meson.current_build_dir() / 'profiles', check: true)
