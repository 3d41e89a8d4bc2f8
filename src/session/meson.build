session_needs = [config_dep, util_dep]
session_dep = declare_dependency(
  link_with: static_library(
    'session',
    'clerk.c',
    'configuration.c',
    'fitter.c',
    'game.c',
    'supervisor.c',
    'visit.c',
    'watcher.c',
    c_args: [
      '-DTAPBOOTH_KEEPER_DIR="@0@"'.format(keeper_dir),
    ],
    dependencies: session_needs,
  ),
  dependencies: session_needs,
)
