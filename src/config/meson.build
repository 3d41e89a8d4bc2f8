config_sources = files(
  'check.c',
  'chord.c',
  'config.c',
  'error.c',
  'field.c',
  'layer.c',
  'layers.c',
  'print.c',
  'table.c',
  'value.c',
) + text_sources
config_needs = [core_dep, xkbcommon]
config_dep = declare_dependency(
  link_with: static_library('config', config_sources, dependencies: config_needs),
  dependencies: config_needs,
)
