tapbooth(1)

# NAME

tapbooth - play a mouse-only game with fingers

# SYNOPSIS

*tapbooth* [_OPTIONS_] [*--*] _GAME_ [_ARGS_...]

# DESCRIPTION

*tapbooth* is a Wayland compositor that shows one game, native or X11, on one
output, and turns touch gestures into the mouse and keyboard events that the game
expects. The game always sees a mouse and a keyboard, and never a touchscreen.

In a Wayland or X11 session it opens a window. On a virtual terminal it takes the
screen and the input devices. Without _GAME_ it runs *game.command*.

By default a tap is a left click, a long press a right click, a drag a left drag,
two fingers moving together a pan, and a pinch the wheel. In a game that has no
profile, a pan tries only harmless methods, and *tapbooth-watcher* learns from the
picture which one works. *tapbooth*(5) says how to change all that.

A swipe in from the left edge of the screen opens a menu, with a keyboard, a
magnifier, and settings that are kept for each game.

# OPTIONS

*--profile* _NAME_|_FILE_
	Use this profile in place of the one that matches the game. General ones are
	*rts* (the settings' defaults), *rts-keys*, *direct*, *trackpad*, *fps*, *gamepad*,
	*desktop*, *dosbox*, *dosbox-captured*, *scummvm* and *wine-dinput*. All are in
	_share/tapbooth/profiles_.

*--config* _FILE_
	Read _FILE_ in place of the system and user files.

*--set* _SECTION_._KEY_=_VALUE_
	Override one setting. May be repeated.

*--touch*
	Show the on-screen controls, and make the mouse's left button a finger.
	With Ctrl held a second finger mirrors it about the screen's centre, for a
	pinch or twist. With Shift held a second finger moves beside it, for a pan.

*--no-touch*
	Ignore fingers from every source, and hide the controls.

*--fullscreen*
	On a desktop, fill the screen. In a window, tapbooth draws a bar of its own
	where the desktop draws none: drag it to move the window, and right-click it
	for the desktop's menu. On Wayland the picture has the monitor's real pixels
	at any scale, and millimetres are the monitor's.

*--games*
	Show the installed games, from their desktop entries. A tap starts one, and the
	list comes back when it ends.

*--kiosk*
	Restart the game when it ends, show the legend on the first run, and allow
	no terminal switch, no quit key and no menu. See *[kiosk]*, *[menu]* and *[game]* in
	*tapbooth*(5).

*--headless*
	Use no display and no input device. The output is 1280x720 unless
	*output.mode* says otherwise. It needs no *XDG_RUNTIME_DIR*.

*--socket* _PATH_
	Put the control socket at _PATH_, not in *XDG_RUNTIME_DIR*.

*--check-config*
	Exit 0 if the configuration is valid. Otherwise name the file, line, key and
	what was expected. Controls that overlap, leave the screen or are under 9 mm
	are errors here, judged on *output.mode* (else 1280x800) at
	*touch.px_per_mm* (else 160 dpi).

*--print-config*
	Print every setting, in a form that *--config* reads back.

*--list-devices*
	List the connected outputs, touchscreens and mice, with each size, the density
	chosen and why. It works while a kiosk runs, and usually needs root.

*--verbose*
	Log each gesture and state, and what wlroots does.

*--version*, *--help*
	Print and exit.

# KEYS

*Ctrl+Shift+F1*
	Show or hide the legend.

*Ctrl+Shift+F2*
	Show or hide the on-screen controls.

*Ctrl+Shift+F3*
	Release a locked or confined pointer, until the next click or touch.

*Ctrl+Shift+F4*
	Quit.

*Ctrl+Alt+F1* to *F12*
	Switch virtual terminal.

# SIGNALS

*SIGHUP*
	Read the configuration again. If it is invalid, nothing changes.

*SIGTERM*, *SIGINT*
	End all the game's processes, by force after *game.stop_timeout_ms*, and
	exit.

# EXIT STATUS

The game's, or 128 plus the number of the signal that ended it. Otherwise 0 when
asked to quit, 1 for a bad configuration or no usable backend, 2 for a bad command
line, and 126 or 127 if the game cannot be run or found. On a desktop with no
terminal, a failure to start is also shown in a window for 15 s.

A launcher may exit with status 0 and leave the game running, in any session. What
it leaves is the game, until none is left or none has had a window for
*launch.wait_s*. The status is then that of the window's owner, if its parent has
gone, else of the last to end. If no window ever opens, the wait is eight times as
long and the status is 1. A wait that is given up is logged. If the first process
fails, the rest are ended.

A small process, *tapbooth-keeper*, is the parent of them all. If tapbooth is
killed, it ends them within two seconds.

# ENVIRONMENT

The game gets *WAYLAND_DISPLAY*, *DISPLAY* and *TAPBOOTH_SOCKET*. Unless they are
set already it also gets *SDL_MOUSE_FOCUS_CLICKTHROUGH=1*,
*SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS=0* and *\_JAVA_AWT_WM_NONREPARENTING=1*.

What Steam puts in *LD_PRELOAD* and *LD_LIBRARY_PATH* reaches only the game.

tapbooth honours *XKB_DEFAULT_LAYOUT* and its kin, *LANG* and its kin,
*XCURSOR_THEME*, and wlroots'
variables, such as *WLR_BACKENDS* and *WLR_RENDERER*.

# FILES

_/etc/xdg/tapbooth/tapbooth.ini_, _~/.config/tapbooth/tapbooth.ini_
	Settings.

_~/.local/state/tapbooth/games/GAME.ini_
	What the player has changed for that game.

_~/.local/state/tapbooth/legend-dismissed_
	While this empty file exists, a kiosk starts without the legend.

The *XDG_CONFIG_DIRS*, *XDG_CONFIG_HOME* and *XDG_STATE_HOME* variables move these.

# SEE ALSO

*tapbooth*(5), *tapboothctl*(1)
