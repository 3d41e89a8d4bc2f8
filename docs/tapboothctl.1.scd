tapboothctl(1)

# NAME

tapboothctl - touch, inspect and script a running tapbooth

# SYNOPSIS

*tapboothctl* [_options_] _command_ [_args_...]

# DESCRIPTION

Sends a command to the control socket of *tapbooth*(1) and prints the reply: as
text on a terminal, and as one JSON object a line otherwise.

_X_, _Y_ and _SPAN_ are output pixels as the player sees them. _MS_ is
milliseconds. Fingers, keys and holds end with the connection, so use *script*
to keep them from one command to the next.

```
tapboothctl wait window
tapboothctl tap 400 300
tapboothctl type Hello
tapboothctl screenshot game.png
```

# OPTIONS

*-s, --socket* _path_
	The socket to use. Without it: *TAPBOOTH_SOCKET*, else the only running
	instance in *XDG_RUNTIME_DIR* (or _/tmp/tapbooth-UID_), else _/run/tapbooth/socket_.

*-j, --json*
	Print JSON, even on a terminal.

*-p, --pretty*
	Print text, even into a pipe.

*-q, --quiet*
	Print only errors.

*-h, --help*
	List the options and commands.

*-v, --version*
	Show the version.

# FINGERS AND KEYS

These return once the game has been sent all that they caused. A gesture that
the game could not get fails and says why. An _MS_ of 0 makes it instant.

*tap* _X_ _Y_ [_MS_]++
*double-tap* _X_ _Y_ [_MS_]++
*long-press* _X_ _Y_ [_MS_]
	One finger, for 60 ms, or for long enough to be a long press. For *double-tap*,
	_MS_ is the time between the taps. A *tap* close to the last one waits until
	it cannot be taken for a double tap.

*drag* _X1_ _Y1_ _X2_ _Y2_ [_MS_]++
*pan* _X1_ _Y1_ _X2_ _Y2_ [_MS_]
	One finger, or two, along a line in 300 ms.

*pinch* _X_ _Y_ _SPAN1_ _SPAN2_ [_MS_]
	Two fingers left and right of a point, from one distance apart to another.

*touch* [*after* _MS_] _CHANGE_...
	One touch frame. A change is *down* _ID_ _X_ _Y_, *move* _ID_ _X_ _Y_, *up*
	_ID_ or *cancel* _ID_. With *after*, the frame is timed from the one before
	and does not wait for the game; follow such frames with *wait idle*.

*pen* [*after* _MS_] _STATE_
	A pen's whole state: _X_ _Y_ and any of *tip*, *eraser*, *button1* and
	*button2* that are pressed; or *away*. Fingers do nothing while it is in range.

*key* _CHORD_ [*down*|*up*]
	Press and release a chord such as Ctrl+s or button-left, or do one half.

*type* _TEXT_
	Type up to 1024 bytes of any text, whatever the keyboard's layout. In a script,
	text in double quotes is a JSON string, which can hold a line break.

*press* _NAME_ [_MS_]
	Wait for a control that *controls* lists, and tap it. The timeout is 10 s.

# LOOKING AND WAITING

A region is _X_ _Y_ _WIDTH_ _HEIGHT_. _MS_ is a timeout, by default 10 s.

*screenshot* [_FILE_] [_REGION_]
	Write a PNG of what the player sees, to standard output if no file is named.

*wait* *window*|*idle* [_MS_]
	Wait until tapbooth runs and the game has a window, or until no finger is
	down and the game has seen all its input.

*wait still* [_REGION_] [_MS_]
	Wait until the game has drawn, and the picture has come to rest.

*wait change* [_FILE_] [_REGION_] [_MS_]
	Wait until the picture differs from a screenshot of the whole screen. With no
	file, it compares with the last picture that this script saw, or else with the
	present one.

*sleep* _MS_
	Wait for a time.

# STATE AND SETTINGS

*status*
	The screen, the game, focus, what is held, and the reasons for the cursor
	and for suppressed edge scrolling.

*stats*
	Counters, what was mended, and how long presses were held back.

*legend* [*show*|*hide*]
	List the bindings; open or close the legend on screen.

*controls*
	List all that can be touched, with its place: controls, the menu, the keyboard.

*get* [_KEY_]++
*set* _KEY_ _VALUE_
	Read or change settings, named _section_._key_ as in *tapbooth*(5).
	*get* also names the layer that each value is from. _KEY_=_VALUE_ works too,
	and a key with a space goes in double quotes.

*try* [_KEY_ _VALUE_]
	Change a setting until the connection ends; alone, put all back at once.
	It lies over all else, outlasts a reload, and is never saved.
	Outside a script, *try* runs until it is interrupted.

*save* [_KEY_...]
	Keep what *set* has changed, in the player's file for this game: all of it, or only
	those settings or sections. The machine's settings are not kept, and the reply lists
	them under *left_out*.

*forget*
	Drop what was learnt about this game.

*profile* [_NAME_|_FILE_]++
*reload*
	Switch profile, or read the files again. Both drop what *set* changed, but *profile* keeps the machine's settings.

*hold* *cursor*|*edge-scroll*++
*release* *cursor*|*edge-scroll*
	Show the cursor, or stop edge scrolling. Holds are counted. Outside a
	script, *hold* runs until it is interrupted.

*cursor* *show*|*hide*|*auto*
	Force the cursor, or stop doing so.

*focus* *on*|*off*
	Take focus from the game, or give it back.

*layer* _NAME_
	Switch the layer of on-screen controls.

*say* _TEXT_
	Show a message on the screen for six seconds. " | " starts its second line.

*screen* *on*|*off*
	Switch the screen, as a power button does. No touch wakes it.

*help* [_COMMAND_]
	List the commands of the running tapbooth.

# EVENTS AND THE GAME

*subscribe* [_TOPIC_...]
	Print events until interrupted. The topics are touch, gesture, pointer, key,
	focus and game; and, only if named, keystroke; tablet, which takes the side buttons
	from the game; and watch, which takes the watcher's place.

*restart*++
*quit*
	End the game; then start it again, or end tapbooth.

# FILES OF COMMANDS AND TOUCHES

A _FILE_ that is left out, or is *-*, means standard input or output.

*script* [_FILE_]
	Run commands, one a line, on one connection. Lines that start with # are
	comments. Stops at the first failure.

*export*
	Print this game's set-up as one profile, with a *[match]* that names the game.
	The machine's settings and the menu's are not part of it.

*import* _FILE_
	Copy such a profile, or standard input for -, to _~/.config/tapbooth/profiles/imported-NAME.ini_.
	It applies from the next start or *reload*, in place of any earlier import for the same game.
	If another game's import has that name, a number is added. Left out, and listed under *left_out*, are the machine's
	settings, *[menu]*, an include by path, and a *[launch]* that is not a shipped
	profile's. A file with an error is refused whole.

*record* [_FILE_]
	Write touches, the pen and keys as a trace until interrupted. Only its owner can read
	the file, since it shows what was typed.

*replay* [*--speed* _FACTOR_] _FILE_ [_EVENTS_]
	Play a trace, or an evemu or *libinput record* file of a touchscreen or a pen,
	or the output of Android's *getevent -lt*.
	Of evemu's .desc and .events pair give both, or either.

# FOR A KIOSK'S OWNER

*calibrate*
	Show five marks to touch, and correct a mirrored, turned or offset touchscreen
	at once. It prints the lines to add to _tapbooth.ini_. It gives up after two minutes.

*health*
	Print *causes*, *uptime_s*, *restarts* and *visits*. Exit with 2 if there is a cause: the
	game is hung or keeps failing, the screen or the touchscreen is missing, or the keeper, the
	panel or the watcher has failed three times in a row.

*pin*
	Read 4 to 12 digits from standard input, and print their hash as a line for *[kiosk]*.

# LEARNING A GAME

*fit*
	Find out how the game's map moves and zooms, by trying inputs and watching
	its picture. First open a map that you can spare, with nothing selected: it
	tries the edges and the wheel and, if neither is good, keys and the middle
	and right buttons, but never a left click. It asks nothing, and ends
	within 30 s. A touch or a signal stops it, and then nothing is changed.

	Once a pan has been seen to follow, what it found is applied, saved for this
	game, and printed as a profile, also into a pipe. So is the gain of a cursor
	of the game's own. Progress goes to standard error. If it
	finds nothing or is stopped, the exit status is 2.

# INTERNAL COMMANDS

The watcher and the companion use these.

*experiment*
	Make the player's next touch end this connection's trial and lift its fingers.
	Its fingers and *try* with a key are then refused, until it sends *try* alone.

*learn* _KEY_=_VALUE_...
	Store up to 32 values that a program has found out about this game.

*ask* *offer*|*orders*|*keep*|*cursor*|*cursor-keep*|*kind*|*drag*|*marks*
	Show one of the questions of *fit* or *calibrate*, and reply
	with the player's answer.

*orient* *normal*|*90*|*180*|*270*
	Tell which way up the tablet is, for *output.transform* = sensor.

*gauge* _NAME_ [_PERCENT_ [*charging*] [*show*]]
	Tell the menu of *volume*, *brightness* or *battery*, for as long as the
	connection lasts. *show* also shows it for a moment.

*steer* _SERIAL_ _MS_ _NUMBER_...++
*lead* _SERIAL_ _WORD_ [_X_ _Y_]
	Tell how far a pan has moved the map, or what a checked gesture is to send.
	socket.md has the numbers and the words.

*thumbnail* _SIDE_
	Reply with a grey copy of the game's own picture, whose longer side has that many
	pixels, up to 640.

# EXIT STATUS

0 on success, 2 when tapbooth replied with a failure, and 1 for any other error.
The reason is on standard error.

# SEE ALSO

*tapbooth*(1), *tapbooth*(5). In _share/doc/tapbooth_, _scripting.md_ has examples and the
trace format, and _socket.md_ has replies and events.
