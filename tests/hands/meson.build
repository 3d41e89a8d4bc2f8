# It has an optimised core of its own: under the sanitizers its gestures would take minutes.
hands = executable(
  'hands',
  'chance.c',
  'hand.c',
  'main.c',
  'touchscreen.c',
  'people.c',
  core_sources,
  config_sources,
  include_directories: includes,
  dependencies: [xkbcommon, math],
  override_options: unsanitized + ['optimization=2'],
)
test('hands', hands, timeout: 600)
