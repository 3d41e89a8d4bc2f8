foreach name : ['menu', 'order', 'screens']
  test(
    name,
    executable(
      'test_' + name,
      'test_@0@.c'.format(name),
      c_args: rig_args,
      include_directories: '../unit',
      link_with: rig,
      dependencies: [cmocka, ui_dep],
    ),
    env: ['XDG_CONFIG_HOME=/nonexistent', 'XDG_CONFIG_DIRS=/nonexistent', 'XKB_DEFAULT_LAYOUT=us'],
    timeout: 300,
  )
endforeach
run_command('ln', '-sfn', meson.project_source_root() / 'data/profiles', meson.current_build_dir() / 'profiles', check: true)
