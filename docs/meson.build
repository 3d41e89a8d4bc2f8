scdoc = find_program('scdoc')
foreach page : ['tapbooth.1', 'tapbooth.5', 'tapboothctl.1'] + (has_companion ? ['tapbooth-companion.1'] : [])
  custom_target(
    page,
    input: page + '.scd',
    output: page,
    command: scdoc,
    feed: true,
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man' + page.split('.')[1],
  )
endforeach

# The man pages refer to these.
install_data('scripting.md', 'socket.md', install_dir: get_option('datadir') / 'doc/tapbooth')
