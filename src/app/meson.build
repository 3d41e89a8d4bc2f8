tapbooth = executable(
  'tapbooth',
  'app.c',
  'guest.c',
  'kiosk.c',
  'main.c',
  'newcomer.c',
  'options.c',
  'relaunch.c',
  'step.c',
  'typing.c',
  dependencies: ipc_dep,
  install: true,
)

# A program run from the build folder finds the profiles beside itself.
run_command('ln', '-sfn', meson.project_source_root() / 'data/profiles', meson.current_build_dir() / 'profiles', check: true)
