session_needs = [config_dep, util_dep]
session_dep = declare_dependency(
  link_with: static_library(
    'session',
    'configuration.c',
    'fitter.c',
    'game.c',
    'knowledge.c',
    'state.c',
    c_args: [
      '-DTAPBOOTH_KEEPER_DIR="@0@"'.format(keeper_dir),
      '-DTAPBOOTH_BIN_DIR="@0@"'.format(get_option('prefix') / get_option('bindir')),
    ],
    dependencies: session_needs,
  ),
  dependencies: session_needs,
)
