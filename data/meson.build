subdir('kiosk')
