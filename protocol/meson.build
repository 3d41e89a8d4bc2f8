scanner = find_program(dependency('wayland-scanner', native: true).get_variable('wayland_scanner'))
server_header = generator(scanner, output: '@BASENAME@-protocol.h', arguments: ['server-header', '@INPUT@', '@OUTPUT@'])
client_header = generator(scanner, output: '@BASENAME@-client-protocol.h', arguments: ['client-header', '@INPUT@', '@OUTPUT@'])
protocol_code = generator(scanner, output: '@BASENAME@-protocol.c', arguments: ['private-code', '@INPUT@', '@OUTPUT@'])

standard = dependency('wayland-protocols').get_variable('pkgdatadir')
protocols = {
  'xdg-shell': standard / 'stable/xdg-shell/xdg-shell.xml',
  'viewporter': standard / 'stable/viewporter/viewporter.xml',
  'xdg-activation': standard / 'staging/xdg-activation/xdg-activation-v1.xml',
  'xdg-decoration': standard / 'unstable/xdg-decoration/xdg-decoration-unstable-v1.xml',
  'fractional-scale': standard / 'staging/fractional-scale/fractional-scale-v1.xml',
  'cursor-shape': standard / 'staging/cursor-shape/cursor-shape-v1.xml',
  'tablet': standard / 'unstable/tablet/tablet-unstable-v2.xml',
  'idle-inhibit': standard / 'unstable/idle-inhibit/idle-inhibit-unstable-v1.xml',
  'pointer-constraints': standard / 'unstable/pointer-constraints/pointer-constraints-unstable-v1.xml',
  'relative-pointer': standard / 'unstable/relative-pointer/relative-pointer-unstable-v1.xml',
  'screencopy': files('screencopy.xml'),
  'tapbooth-panel': files('tapbooth-panel-v1.xml'),
  'tapbooth-hints': files('tapbooth-hints-v1.xml'),
}
install_data(protocols['tapbooth-hints'], install_dir: data_dir)
