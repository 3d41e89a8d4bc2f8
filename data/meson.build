subdir('kiosk')
install_data(
  'tapboothctl.bash',
  rename: 'tapboothctl',
  install_dir: get_option('datadir') / 'bash-completion/completions',
)

install_subdir('profiles', install_dir: data_dir)
install_data(app_id + '.desktop', install_dir: get_option('datadir') / 'applications')
install_data(app_id + '.metainfo.xml', install_dir: get_option('datadir') / 'metainfo')
install_data(app_id + '.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
