tapbooth = executable(
  'tapbooth',
  'app.c',
  'kiosk.c',
  'main.c',
  'newcomer.c',
  'step.c',
  dependencies: ipc_dep,
  install: true,
)
