executable(
  'map-game',
  'map_game.c',
  dependencies: [dependency('sdl2', include_type: 'system'), math],
  override_options: unsanitized,
)
test(
  'sight',
  executable('test_sight', 'test_sight.c', link_with: sight, dependencies: [cmocka, core_dep]),
  timeout: 300,
)
