session_needs = [storage_dep, util_dep]
session_dep = declare_dependency(
  link_with: static_library(
    'session',
    'changes.c',
    'configuration.c',
    'game.c',
    'reader.c',
    'supervisor.c',
    'systemd.c',
    'visit.c',
    'watcher.c',
    'worker.c',
    'writer.c',
    dependencies: session_needs,
  ),
  dependencies: session_needs,
)
