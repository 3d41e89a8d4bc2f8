text_sources = files('text.c') # tapboothctl shares these
process_sources = files('install.c', 'process.c') # and the keeper these
state_folder_sources = files('state_folder.c')
util_needs = [wlroots, wayland_server, dependency('threads')]
util_dep = declare_dependency(
  link_with: static_library('util', 'hooks.c', 'log.c', 'memory.c', process_sources, text_sources, include_directories: includes, dependencies: util_needs),
  dependencies: util_needs,
)
