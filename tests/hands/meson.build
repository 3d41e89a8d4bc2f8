# It has an optimised core of its own: under the sanitizers its gestures would take minutes.
hands = executable(
  'hands',
  'chance.c',
  'hand.c',
  'main.c',
  'panel.c',
  core_sources,
  config_sources,
  c_args: '-DTAPBOOTH_DATA_DIR="@0@"'.format(data_dir),
  include_directories: includes,
  dependencies: [xkbcommon, dependency('inih'), math],
  override_options: unsanitized + ['optimization=2'],
)
test('hands', hands, timeout: 600)
