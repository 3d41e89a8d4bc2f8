test(
  'screens',
  executable('test_screens', 'test_screens.c', include_directories: '../unit', link_with: rig, dependencies: [cmocka, ui_dep]),
  env: ['XDG_CONFIG_HOME=/nonexistent', 'XDG_CONFIG_DIRS=/nonexistent', 'XKB_DEFAULT_LAYOUT=us'],
)
