configure_file(
  input: 'tapbooth.service.in',
  output: 'tapbooth.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: 'lib/systemd/system',
)
configure_file(
  input: 'tapbooth-companion.service.in',
  output: 'tapbooth-companion.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: 'lib/systemd/user',
)
install_data(
  'session-order.conf',
  rename: 'tapbooth.conf',
  install_dir: 'lib/systemd/system/session-.scope.d',
)
install_data('tapbooth.sysusers', rename: 'tapbooth.conf', install_dir: 'lib/sysusers.d')
install_data('tapbooth.pam', rename: 'tapbooth', install_dir: get_option('sysconfdir') / 'pam.d')
# tapbooth.ini is left to the package: installing it from here would overwrite an edited one.
