executable(
  'map-game',
  'map_game.c',
  dependencies: [dependency('sdl2', include_type: 'system'), math],
  override_options: unsanitized,
)
foreach name : ['helm', 'sight']
  test(
    name,
    executable(f'test_@name@', f'test_@name@.c', link_with: sight, dependencies: [cmocka, core_dep]),
    timeout: 300,
  )
endforeach
