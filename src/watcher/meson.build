# Its loops over pixels must be vectorised, or it would cost the game frames.
sight = static_library(
  'sight',
  'sight/cursor.c',
  'sight/image.c',
  'sight/line.c',
  'sight/motion.c',
  'sight/track.c',
  dependencies: [core_dep, math],
  override_options: ['optimization=3'],
)

executable(
  'tapbooth-watcher',
  command_sources,
  'fit/calibrate.c',
  'fit/fit.c',
  'fit/experiment.c',
  'fit/tidy.c',
  'kind.c',
  'main.c',
  'memory.c',
  'play.c',
  'watch/findings.c',
  'watch/link.c',
  'watch/method.c',
  'watch/recording.c',
  'watch/search.c',
  'watch/watch.c',
  link_with: sight,
  dependencies: [core_dep, json, math],
  install: true,
  install_dir: get_option('libexecdir'),
)
