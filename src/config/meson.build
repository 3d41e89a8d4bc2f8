config_sources = files(
  'check.c',
  'chord.c',
  'config.c',
  'draft.c',
  'error.c',
  'field.c',
  'file.c',
  'folders.c',
  'identity.c',
  'legend.c',
  'match.c',
  'player.c',
  'print.c',
  'table.c',
  'value.c',
)
config_needs = [core_dep, xkbcommon, dependency('inih')]
config_dep = declare_dependency(
  link_with: static_library(
    'config',
    config_sources,
    c_args: '-DTAPBOOTH_DATA_DIR="@0@"'.format(data_dir),
    dependencies: config_needs,
  ),
  dependencies: config_needs,
)
