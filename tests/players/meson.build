glass = declare_dependency(
  link_with: static_library('glass', 'glass.c', include_directories: '../unit', dependencies: [cmocka, open_pages_dep]),
  dependencies: open_pages_dep,
)
foreach name, subject : {'language': glass, 'menu': glass, 'order': [], 'screens': overlay_dep}
  test(
    name,
    executable(
      'test_' + name,
      'test_@0@.c'.format(name),
      c_args: rig_args,
      include_directories: '../unit',
      link_with: rig,
      dependencies: [cmocka, subject, storage_dep],
    ),
    env: ['XDG_CONFIG_HOME=/nonexistent', 'XDG_CONFIG_DIRS=/nonexistent', 'XKB_DEFAULT_LAYOUT=us', 'LSAN_OPTIONS=suppressions=' + meson.current_source_dir() / '../e2e/harness/leaks.supp'],
    timeout: 300,
  )
endforeach
run_command('ln', '-sfn', meson.project_source_root() / 'data/profiles', meson.current_build_dir() / 'profiles', check: true)
