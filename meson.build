project(
  'tapbooth',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
app_id = 'app.tapbooth.Tapbooth'
data_dir = get_option('datadir') / 'tapbooth'
keeper_dir = get_option('prefix') / get_option('libexecdir')

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DWLR_USE_UNSTABLE',
  '-DTAPBOOTH_VERSION="@0@"'.format(meson.project_version()),
  '-DTAPBOOTH_APP_ID="@0@"'.format(app_id),
  '-DTAPBOOTH_PREFIX="@0@"'.format(get_option('prefix')),
  # These are relative to the prefix, so that the installed tree can be moved.
  '-DTAPBOOTH_BIN_DIR="@0@"'.format(get_option('bindir')),
  '-DTAPBOOTH_DATA_DIR="@0@"'.format(data_dir),
  '-DTAPBOOTH_LIBEXEC_DIR="@0@"'.format(get_option('libexecdir')),
  '-DTAPBOOTH_LOCALE_DIR="@0@"'.format(get_option('localedir')),
  '-Wmissing-prototypes',
  '-Wstrict-prototypes',
  '-Wold-style-definition',
  '-Wshadow',
  '-Wformat=2',
  '-Wundef',
  '-Wvla',
  '-Wno-unused-parameter', # callbacks have fixed signatures
  language: 'c',
)

includes = include_directories('include')
wlroots = dependency(
  get_option('wlroots') == 'auto' ? ['wlroots-0.20', 'wlroots-0.19', 'wlroots-0.18'] : 'wlroots-' + get_option('wlroots'),
  include_type: 'system',
)
wayland_server = dependency('wayland-server', version: '>=1.23')
wayland_client = dependency('wayland-client')
xkbcommon = dependency('xkbcommon')
json = dependency('json-c', include_type: 'system')
crypt = cc.find_library('crypt')
math = cc.find_library('m')

subdir('protocol')
subdir('src')
subdir('po')
subdir('data')
subdir('docs')
if get_option('tests')
  subdir('tests')
endif
