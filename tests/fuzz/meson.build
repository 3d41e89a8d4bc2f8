# Only clang has libFuzzer. tests/fuzz/run builds and runs these.
if cc.get_id() == 'clang'
  fuzzing = ['-O1', '-g', '-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all']
  foreach name, sources : {'command': finger_path_sources, 'recording': recording_sources}
    executable(
      'fuzz-' + name,
      name + '.c',
      command_sources,
      sources,
      c_args: fuzzing,
      link_args: fuzzing,
      include_directories: includes,
      dependencies: [json, yaml, math],
      build_by_default: false,
    )
  endforeach
  executable(
    'fuzz-settings',
    'settings.c',
    storage_sources,
    config_sources,
    c_args: fuzzing,
    link_args: fuzzing,
    dependencies: [core_dep, xkbcommon, json, dependency('inih')],
    build_by_default: false,
  )
endif
