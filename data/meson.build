subdir('kiosk')
install_data(
  'tapboothctl.bash',
  rename: 'tapboothctl',
  install_dir: get_option('datadir') / 'bash-completion/completions',
)

install_subdir('profiles', install_dir: data_dir)
