cmocka = dependency('cmocka')

foreach name, sources : {'command': stroke_sources, 'recording': recording_sources}
  test(
    name,
    executable(
      'test_' + name,
      'test_@0@.c'.format(name),
      command_sources,
      sources,
      include_directories: includes,
      dependencies: [cmocka, json, yaml, math],
    ),
  )
endforeach
