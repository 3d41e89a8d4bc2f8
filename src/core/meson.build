core_sources = files('filter.c', 'status.c')
subdir('base')
subdir('output')
subdir('input')
subdir('map')
core_dep = declare_dependency(
  link_with: static_library('core', core_sources, include_directories: includes, dependencies: math),
  include_directories: includes,
  dependencies: math,
)
