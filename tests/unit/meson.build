cmocka = dependency('cmocka')

foreach name, sources : {
  'command': finger_path_sources,
  'recording': recording_sources,
  'schedule': schedule_sources + files('../host/hardware.c'),
}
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

rig_args = [
  '-DPROFILES="@0@"'.format(meson.project_source_root() / 'data/profiles'),
  '-DMANUAL="@0@"'.format(meson.project_source_root() / 'docs/tapbooth.5.scd'),
]
rig = static_library('rig', 'rig.c', c_args: rig_args, dependencies: [cmocka, storage_dep])
# As for tapbooth itself, so that profiles can include each other by name.
run_command('ln', '-sfn', meson.project_source_root() / 'data/profiles', meson.current_build_dir() / 'profiles', check: true)

foreach name : [
  'config',
  'core_aim',
  'core_bindings',
  'core_checked',
  'core_controls',
  'core_edges',
  'core_even_pan',
  'core_faults',
  'core_focus',
  'core_gestures',
  'core_glass',
  'core_hands',
  'core_mending',
  'core_more_controls',
  'core_pacing',
  'core_pans',
  'core_pen',
  'core_picture',
  'core_pointer',
  'core_properties',
  'core_slips',
  'core_targets',
  'match',
]
  test(
    name,
    executable(
      'test_' + name,
      'test_@0@.c'.format(name),
      c_args: rig_args,
      link_with: rig,
      dependencies: [cmocka, storage_dep],
    ),
    env: ['XDG_CONFIG_HOME=/nonexistent', 'XDG_CONFIG_DIRS=/nonexistent', 'XKB_DEFAULT_LAYOUT=us'],
    timeout: 300,
  )
endforeach
