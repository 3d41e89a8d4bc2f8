configure_file(
  input: 'tapbooth.service.in',
  output: 'tapbooth.service',
  configuration: {'bindir': get_option('prefix') / get_option('bindir'), 'libexecdir': keeper_dir},
  install_dir: 'lib/systemd/system',
)
if has_companion
  configure_file(
    input: 'tapbooth-companion.service.in',
    output: 'tapbooth-companion.service',
    configuration: {'bindir': get_option('prefix') / get_option('bindir')},
    install_dir: 'lib/systemd/user',
  )
endif
install_data('tapbooth-session', install_dir: keeper_dir, install_mode: 'rwxr-xr-x')
install_data('tapbooth.sysusers', rename: 'tapbooth.conf', install_dir: 'lib/sysusers.d')
# systemd looks under both of these prefixes, but PAM only in /etc.
is_for_system = get_option('prefix') in ['/usr', '/usr/local']
install_data(
  'tapbooth.pam',
  rename: 'tapbooth',
  install_dir: (is_for_system ? '/etc' : get_option('sysconfdir')) / 'pam.d',
)
if is_for_system
  meson.add_install_script('make-user', get_option('prefix') / 'lib/sysusers.d/tapbooth.conf')
endif
# tapbooth.ini is left to the package: installing it from here would overwrite an edited one.
