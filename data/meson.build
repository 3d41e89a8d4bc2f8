subdir('kiosk')
install_data(
  'tapboothctl.bash',
  rename: 'tapboothctl',
  install_dir: get_option('datadir') / 'bash-completion/completions',
)
