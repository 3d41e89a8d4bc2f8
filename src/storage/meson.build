storage_sources = files(
  'command.c',
  'command_parts.c',
  'describe.c',
  'file.c',
  'folders.c',
  'game_name.c',
  'identity.c',
  'ini.c',
  'load.c',
  'match.c',
  'migrate.c',
  'player.c',
  'released_name.c',
  'rewrite.c',
  'save.c',
  'store.c',
  'undo.c',
  'vet.c',
) + process_sources + state_folder_sources
storage_needs = [config_dep, json, dependency('inih')]
storage_dep = declare_dependency(
  link_with: static_library('storage', storage_sources, dependencies: storage_needs),
  dependencies: storage_needs,
)
