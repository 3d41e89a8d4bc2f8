tapbooth(5)

# NAME

tapbooth - settings and profiles

# DESCRIPTION

Settings lie in layers, and a value in a later one hides an earlier one's.
*tapboothctl get* names the layer that a value is from.

[[ *Layer*
:[ *Holds*
|  shipped
:  the defaults; and the profile *unknown*, for a game that has no other
|  profile
:  the profile whose *[match]* names the game, unless you name one
|  machine
:  _tapbooth/tapbooth.ini_ under each of *XDG_CONFIG_DIRS* (_/etc/xdg_), then under
   *XDG_CONFIG_HOME* (_~/.config_); or, in place of those, *--config* _FILE_
|  profile
:  the profile that you name: *--profile* _NAME_ or _FILE_
|  learnt
:  what was found out about this game; see *WHAT IS LEARNT*
|  player
:  the changes that are saved for this game; see *THE PLAYER'S FILE*
|  command-line
:  each *--set* _section_._key_=_value_
|  set
:  what *tapboothctl set* changed, until a reload
|  tried
:  what *tapboothctl try* changed, until its connection ends; it is never stored

A profile is a file of the same form. _NAME_ is looked for as _profiles/NAME.ini_
in those _tapbooth_ folders, the user's first, and then among the shipped ones.

```
[profile]
include = rts-keys

[bind]
two_finger_tap = Escape

[region minimap]
rect = -200 0 200 200
```

Files are UTF-8, at most 1 MiB, with settings of at most 8192 bytes a line. Letter
case (but for a profile's name), indentation, line endings and a byte order mark do
not matter. A comment starts with # or ; on a line of its own, or with ; after a
space; so does #, except in a label or other free text. Numbers take a decimal
point. Any value may stand in double quotes, with either kind of comment after
them. Text cannot hold a ; after a space.

A file may be a pipe. Only at the start does tapbooth wait for its writer.

A section with a name, such as *[region minimap]*, is _region.minimap.rect_ to
*--set* and to *tapboothctl*(1). There may be 64 regions, 16 devices, 16 layer
sections and 512 controls, with names of up to 39 bytes.

Each key below is shown with its default.

# THE MACHINE'S SETTINGS

These are *[game]*, *[kiosk]*, *[output]*, *[device]*, *[keyboard]*, *[touchpad]*,
*menu.items*, *touch.px_per_mm*, *touch.mend_ms* and *touch.grip_border_mm*.
*tapboothctl profile* keeps them as they are, wherever they came from. The new
profile can replace one, unless it was set while running,
by *tapboothctl set* or a tool such as wlr-randr. *tapboothctl reload* keeps
nothing: it reads the files and flags afresh.

# THE PLAYER'S FILE

It is _tapbooth/games/GAME.ini_ under *XDG_STATE_HOME* (_~/.local/state_).
*tapboothctl status* shows its path.

A change in the menu takes effect at once, and is written to the file a moment later.
*tapboothctl save* writes what *set* has changed. What the player chooses is stored even
if it equals the default. A save changes the lines of those settings and no other, so the
file may be edited by hand, and two runs may share it. A *--set* is never saved. Of the
machine's settings only *[keyboard]* is saved; *[output]* and *[touchpad]* are read if you
add them.

The file is replaced atomically, under a lock on the _tapbooth_ folder. If a write fails,
the screen says why, the change stays in use, and the next save or the exit tries again.
If it takes over 5 s, the screen says so too, and the write goes on. The exit waits 5 s for it.

A line that cannot be used is named on the screen and in the log, and is kept. The
others apply. If the file would leave fingers no way to the menu, the swipe stays on.

The last 32 changes are kept in _tapbooth/undo_, so Undo works after a restart.

## Which game it is

A game that Steam or Heroic starts is known by that store's id: _steam+620_. Any other
game is known by its program and the files and words that it is given: _python3+a.py_,
_wine+game.exe_ and _scummvm+sky_. Wrappers, versions, options, and options' values that
name no file do not count.

So the settings outlast an upgrade, another Proton and a launcher's one-time password, and no
such password reaches a file or the log. In detail:

- A file counts with its folder. If two games get the same name, the second to be saved has
  @ and a number added. Every build of Wine and Proton is called _wine_.
- Every word after an option is taken for that option's value, until the next program or
  _--_. The exceptions are ScummVM's last word and Python's *-m*. If another runner takes a
  game's name there, put the name before the options, or its games will share their settings.
- Behind a launcher, the window's program and class are added: _lutris+java+freecol_. With
  *game.match* off they never are. Common wrappers, such as *env*, *nice* and *gamemoderun*,
  are never part of the name. Another wrapper, such as *sh -c*, is left out only if the command
  also names the program that opens the window.
- One process is one game, whatever it execs. So are the programs that lie beside the
  command, in a folder named after it, or beside the program that runs them.
- Until its first save, a game reads the nearest file: the one without the files that its last
  options name, its launcher's, or one named after its command or program that no game has
  claimed by its first line. That save starts from a copy.
- A change made before the first window goes with that window's game.

# WHAT IS LEARNT

It is kept in _tapbooth/learnt_, beside _games_, and never replaces a choice. A learnt
value counts only if no file, flag or command sets its key. What was learnt under
*[pan]* counts only while the learnt *pan.style* is the one in force. With a profile
other than *unknown*, only *[relative]*, *[gain]* and *[fit]* count. If the game only has a kind,
*[pan]* counts too, and a pan that was learnt or saved stays even if the kind has none.

# ACTIONS

An action is *none*, or up to four of these joined by +, pressed in order and
released in reverse:

- a key, by its xkb name: *a*, *F5*, *Escape*, *space*, *comma*, *Prior*; also
  *Shift*, *Ctrl*, *Alt*, *Super*, *Esc* and *Enter*. A symbol that needs Shift on
  the layout gets it.
- *button-left*, *button-right*, *button-middle*, *button-side*, *button-extra*
- *wheel-up*, *wheel-down*, *wheel-left*, *wheel-right*, last in the chord

or one of these alone: *legend*, *controls*, *release-pointer*, *quit*, *restart*,
*menu*, *keyboard*, *magnifier*, *enlarge*, *shrink*. The key *Menu* has a capital.
*enlarge* and *shrink* zoom the picture, up to 4 times: with the fingers in a pinch,
and else by 2 at each press. While a pinch has it enlarged, two fingers move it.
A drag can also be *pan*, which does what *[pan]* says; *scroll*, which turns the
wheel where the fingers landed; or *hover*, which only moves the pointer, even into
the edge band.

# [profile]

*include* = _NAME_ or _FILE_
	Read another profile at this point. A relative path starts at this file's
	folder. There may be 64 includes in all, 8 deep.

*only* = kiosk
	Without *--kiosk*, skip the rest of this file.

# [match]

Which games a profile is for. Each value is a list of names, parted by commas, in any
letter case. A profile that includes another does not take over its *[match]*.

*executable* = _NAME_, ...
	A program, without its folder: the command, one that a wrapper such as *env*
	runs, or the owner of the game's window. Also a Windows or DOS program, such as
	_age.exe_, that the command names or whose window Wine shows.

*game* = _NAME_, ...
	The name of the player's file, such as _scummvm+sky_, for one game of a runner's many.
	It counts before all others.

*class* = _NAME_, ...
	The X11 class or Wayland app id of the game's window. *app_id* means the same.

The command is matched before the game starts, and each new main window as it opens, so
the profile follows from a launcher to its game. What *tapboothctl set* changed stays.
*tapboothctl status* shows the names, and which one matched.

Your own profiles come before the shipped ones. Within a folder a Windows or DOS program
counts first, then the window's executable, its class, and the command.

*[launch]* needs a match before the start. After a later one the rest applies, and the
log says so. A matched profile that does not load is left out, and the log says why.

# [game]

*command* =
	The game to run when the command line names none. Quotes, ~ and variables
	work as in a shell, and a # that stands alone starts a comment.
	It is read once, at start, and holds up to 4095 bytes,
	quotes included. Double quotes around all of it are dropped if its first word is
	a program and the whole is not.

*match* = true
	Whether a game gets the profile that is for it, and a player's file by what its
	window tells. It is read at start and by a reload.

*restart* = auto
	*never*: end with the game. *always*: start it again. *tap*: show a Restart
	button. *auto* is *always* with *--kiosk*, else *never*.

*restart_guard_ms* = 600
	How long a new Restart button ignores touches.

*pause* = never
	*blank* stops the game's processes half a second after the screen goes dark,
	and lets them go on as it wakes. A network game will lose its connection.

*backoff_ms* = 250, *backoff_max_ms* = 30000
	The wait before a restart. It doubles with each run shorter than 10 s. After
	three such runs the screen says why the game failed.

*stop_timeout_ms* = 5000
	From SIGTERM to SIGKILL.

# [launch]

*environment* =, *arguments* =
	_NAME_=_VALUE_ words for the game's environment, and words to put before its
	own arguments, quoted as in a shell. Behind a wrapper they follow the word that
	matched. A variable that is set already keeps its
	value. Both are read once, at start, and hold up to 511 bytes.

*wait_s* = 15
	When the first process exits with status 0 and leaves others, they are the
	game. They are ended once none has had a window for this long, or for eight
	times as long while the first window has yet to open.

# [play]

*kind* = auto
	What kind of game this is, as the player has said: *strategy*, *adventure*, *cards*,
	*shooter*, *action*, *marble*, *platformer*, *gamepad* or *trackpad*. The profile of
	that name then takes the place of any other, and for *strategy* it is *unknown*, which
	learns. Of the other profile there stay the machine's settings and what describes the
	program: *[launch]*, *[pacing]*, *[picture]*, *[relative]* and *[gain]*.

# [kiosk]

*allow_vt_switch* = false, *allow_quit* = false
	Whether Ctrl+Alt+F1 to F12, and the *quit* action, work with *--kiosk*.
	In public they never do.

*public* = false
	For strangers: the game runs in a sandbox, on a throwaway copy of the home, and each
	visitor starts from what the owner left. It implies *--kiosk*. Changing it starts the
	game again. The rest of this section counts only in public.

*reset_s* = 120
	After this long without a touch, a countdown of up to 10 s asks whether anyone is there.

*network* = false
	Whether the game may use the network.

*pin* =
	The owner's PIN, as *tapboothctl pin* hashes it. With none, nobody gets in from the glass.

*title* =, *welcome* =
	A heading and a line for the legend that meets each visitor.

*languages* =
	Codes such as *en de ja*, among which a visitor may choose.

With *--kiosk*, once there is a system's tapbooth.ini or a *--config*, the files that the
game could write cannot change the machine's settings or *[menu]*. Those are the user's
tapbooth.ini and profiles, and the player's file, which keeps its *[keyboard]*. Such a line,
or one with an error, is named and passed over.

# [touch]

*mode* = point
	*point*: gestures, at the finger. *direct*: the *drag* action is held from
	landing to lift. *hover*: one finger only moves the pointer. *trackpad*: one
	finger pushes the pointer, and clicks happen there. *look*: one finger gives
	relative motion only, and a tap clicks without moving.

*px_per_mm* = 0
	0 takes it from the touchscreen's size, else the output's, else 160 dpi times
	*output.scale*.

*threshold_mm* = 3, *threshold_min_px* = 8
	How far a finger moves before a tap becomes a drag.

*slip* = true
	Whether a quick tap that slows down and lifts may go twice as far as the threshold.
	A file that sets a threshold and does not mention *slip* turns it off. So does a
	*set* or *--set* of a threshold that is no higher than its default.

*mend_ms* = 38
	A contact that comes back this soon is the same finger, and a further one that
	is gone this soon is a phantom. Releases, further fingers and jumps wait that
	long. 0 turns mending off.

*long_press_ms* = 600
	How long a finger rests for *long_press* and *hold_drag*.

*hold_long_press* = false
	Hold *long_press* for as long as the finger stays, and move the pointer with
	it. *hold_drag* must be none.

*tap_max_ms* = 1200
	With neither of those two bound, a finger that rests longer lifts without a click.

*tap_drag_ms* = 200
	On a trackpad, how soon after a tap a finger must land for *tap_drag*. The tap's
	release waits that long.

*drag_delay_ms* = 60
	A drag starts no sooner, so that a second finger can still make a pan. Until
	twice this time it also waits 35 ms from passing the threshold. A finger that
	may be slipping waits 29 ms more.

*double_tap_ms* = 500, *double_tap_mm* = 6
	A tap this soon after and this near to the last one clicks the same pixel. The
	distance holds for landings up to half that time apart. From 60% of it the
	hand has had time to aim, and 40% of the distance holds.

*multi_tap_ms* = 400
	The longest tap of two or three fingers.

*grip_border_mm* = 0
	A finger that lands this near the output's edge is no part of any gesture.

*pinch_step_percent* = 3, *twist_step_degrees* = 15, *tilt_step_mm* = 5
	How much of each makes its action happen once.

*check_pinch* = false
	Whether a pinch is checked against the picture. It then sends its action once, and
	goes on only if the game zooms, as often as the spread is worth. Otherwise it sends
	the opposite action, and enlarges the picture itself. The first is sent at half of
	*pinch_step_percent*. The profile *unknown* sets it.

*scroll_step_mm* = 5
	Finger travel for one notch of *scroll*.

*trackpad_gain* = 1, *trackpad_acceleration* = 0
	Pointer travel per finger travel. From 40 to 250 mm/s it grows evenly, by
	*trackpad_acceleration* times itself.

*x11_deltas* = false
	While an X11 game locks the pointer, send it the distance to the finger and
	not the position. For a game that moves its own cursor by raw motion, as in
	SDL's relative mode. A locked native game always gets distances.

# [bind]

Mode *direct* has only *drag*. *hover* has no gesture of one finger, *trackpad* no
*drag*, and *look* no drags and no *long_press*. If you bind a gesture that the mode
lacks, tapbooth warns and *--check-config* fails.

*tap* = button-left, *long_press* = button-right
	With *hold_drag* bound, a long press acts when the finger lifts.

*drag* = button-left, *hold_drag* = none, *two_finger_drag* = pan
	Held while the fingers move. To pan with one finger and still select, set
	*drag* = pan and *hold_drag* = button-left.

*tap_drag* = button-left
	On a trackpad: a tap, and at once a drag.

*lift_one_drag* = hover
	Two fingers land, one lifts, and the other moves. While a finger hovers, a tap
	of another is *tap* at the pointer, and a long one is *long_press*.

*three_finger_drag* = scroll
	Exactly three fingers. A bound tilt comes first, and *scroll* takes only up and
	down. Otherwise they do what two do.

*two_finger_tap* = none, *three_finger_tap* = none
	At the point between the first two fingers. If one has rested for 150 ms and
	the other taps, at the resting one. In a game with no profile, three fingers are
	bound to *keyboard*, except in a public kiosk.

*cancel_drag* = none
	Pressed when a second finger lands in a drag, before the drag's button goes up.
	Bind *Escape* or *button-right*, for a game where that calls the drag off.

*pinch_out* = wheel-up, *pinch_in* = wheel-down
	Fingers spreading and closing.

*twist_right* = none, *twist_left* = none
	Two fingers turning clockwise and anticlockwise.

*tilt_down* = none, *tilt_up* = none
	Three fingers dragged vertically.

*pen_tip* = button-left, *pen_eraser* = button-right, *pen_button1* = button-right, *pen_button2* = button-middle
	Held while that end touches, or that barrel button is down. They are drags, so
	the first to be pressed can also pan or scroll.

# [pan]

*style* = drag
	*drag*: hold *button* and move the pointer. *steps*: hold *button* and send
	each movement from the starting point, for a game that puts the pointer back.
	*keys*: use the four actions below while the fingers move. *edges*: hold the
	pointer on the game's edge instead, for a game that scrolls no other way.
	*taps*: press the action anew for each step, for a game that speeds up while
	a key is held, or that moves once for each press. *wheel*: turn a notch for
	each step, on the wheel's two axes. *recentre*: click *button* on what should
	come to the centre. *joystick*: hold *button*, and the pointer a tenth of the
	picture's height away, for a game that scrolls for as long as it stays there.

	With *keys*, *edges* and *joystick*, tapbooth watches the picture and stops when
	the map has caught up with the fingers. The step sizes below count only at the
	start of such a pan, and where it cannot follow the picture. The profile *unknown* starts with *edges*.

*check* = false
	Whether each *pan* is checked against the picture. If *style* moves
	nothing under the fingers, or turns the camera, that is undone, and the next method
	is tried: those of *fit.methods*, the edges, and the wheel.
	The profile *unknown* sets it.

*button* = button-right, *min_hold_ms* = 250
	Games take a short right drag for a right click, hence the least time.

*invert* = false
	For a game whose map moves against the fingers.

*gain* = 1
	From 0.25 to 3: pointer travel per finger travel, for styles *drag* and *steps*.

*ratio_x* = 1, *ratio_y* = 1
	How far the game moves its map for each pixel that the pointer is dragged.
	The pointer's travel is divided by it.

*inertia_ms* = 0
	A pan let go at over 150 mm/s glides on, as far as it would go in this time.
	0 is off. With style *drag* the glide ends at the screen's edge.

*left* = Left, *right* = Right, *up* = Up, *down* = Down
	The actions that move the camera, for styles *keys* and *taps* and for
	*edge.output* = keys. They may be wheel notches.

*key_step_mm* = 4, *key_step_ms* = 50
	That much finger travel is a step. A step holds a key or an edge that long,
	turns one notch, or moves a recentring click that far from the centre.

*step_x_px* = 0, *step_y_px* = 0
	How far one step moves the map, in the game's pixels. Unless 0 it replaces
	*key_step_mm*, so that the map follows the fingers on any touchscreen. For
	*recentre*, give the distance between two tiles.

*catch_up_ms* = 250
	The longest that keys or an edge stay held after the fingers have stopped. A
	steered pan has 1500 ms after the lift, or this if it is more.

*centre_x_px* = 0, *centre_y_px* = 0
	For *recentre*: how far right of and below the picture's middle the map's
	centre is, in the game's pixels.

# [speed]

*pan* = 1, *zoom* = 1, *rotate* = 1
	From 0.25 to 3: for a pan that goes in steps, a pinch, and a twist or tilt.
	A pan that holds a button has *pan.gain*.

# [look]

*counts_per_turn* = 3840
	The mouse counts that turn the game once around. A swipe across the whole
	output sends half of them.

*vertical_gain* = 0.75
	Negative inverts; 0 locks the vertical.

*needs_lock* = false
	Mode *look* is *point* for as long as the game has not locked the pointer, as in
	its menus.

# [pacing]

*mode* = frames
	*frames*: each step stands until the game has drawn a whole frame. *fixed*:
	for *step_ms*. *off*: no waiting.

*step_ms* = 50
	Also for a game that is not drawing.

*min_step_ms* = 35
	With *frames*, the least that a step stands. Many games draw more often than
	they read the mouse; the default suits one that reads it 30 times a second.

*slowest_fps* = 5
	A game slower than this counts as not drawing.

*unresponsive_ms* = 1000
	A game that is stopped, or neither draws nor answers a ping for this long, is
	sent nothing until it recovers. 0 turns that off.

# [edge]

*output* = pointer
	What a drag held in the band does. *pointer*: go to the very edge. *keys*:
	pulse the pan keys. *off*: nothing. *none* takes the band away too, for a game
	whose edges do not scroll.

*band_px* = 26, *sensitivity* = 1, *interface_scale* = 1, *min_band_px* = 10
	The band's width, in the game's pixels, is the product of the first three,
	and at least the last.

*dwell_ms* = 300
	How long a drag waits in the band before it scrolls.

*entry_push* = 0.35, *pulse_ms* = 200
	The keys' duty at the band's inner line, and their period.

*click_margin_px* = 0
	Clicks stay this far inside the game's edge, for a game that scrolls on its
	outermost pixels even for the length of a click.

*ends_drag* = false
	Release the button when scrolling starts, for a game that does not scroll
	while it is down.

*left* = 1, *right* = 1, *top* = 1, *bottom* = 1
	The band's width on that side, as a share of the above. 0 leaves the side
	open, for things that appear when the pointer is on the edge.

*snap_mm* = 0
	A finger this near an open side counts as on its outermost pixel.

# [relative]

*enabled* = false
	For a game that moves a cursor of its own by relative motion. It is sent
	distances, after a sweep into two opposite corners has found its cursor.

*gain_x* = 1, *gain_y* = 1
	How many of the game's pixels its cursor moves for one count of the mouse.

*capture* = none
	Keys that make the game capture the mouse. They are pressed before a sweep
	if it has not.

*trust_s* = 3
	After this long without a move the game may have put its cursor elsewhere,
	so the next touch sweeps again.

# [gain WIDTHxHEIGHT]

*x* = 1, *y* = 1
	The gain while the game has that size. There may be 8 such sections.

*offset_x_px* = 0, *offset_y_px* = 0
	Where the game's cursor stops at the top left, from the picture's corner.

# [region NAME]

*rect* = 0 0 0 0
	X, Y, width and height, in the game's pixels, of a place where the game does
	not scroll, such as a minimap. A negative X or Y counts from the right or
	the bottom.

# [shortcut]

*legend* = Ctrl+Shift+F1, *controls* = Ctrl+Shift+F2, *release_pointer* = Ctrl+Shift+F3, *quit* = Ctrl+Shift+F4
	Keys on a real keyboard.

*legend_alt*, *controls_alt*, *release_pointer_alt*, *quit_alt* = none
	A second chord for each. One chord with two meanings is an error.

# [cursor]

*force* = auto
	Or *show*, or *hide*.

*show_after_touch* = false
	Keep the game's cursor after a finger has moved it.

# [picture]

*scaling* = fit
	For a game of another size than the output: *fit*, *integer* or *stretch*.

*shape* = auto
	*auto* has square pixels. *4:3*, *5:4*, *16:10* and *16:9* give the picture that
	shape. *dos* is 4:3 for a picture that is 320, 640 or 720 wide and 200, 350 or
	400 high, and else *auto*.

*filter* = linear
	Or *nearest*.

*size* = auto
	_WIDTH_x_HEIGHT_ to ask of the game. Smaller makes its interface larger; larger
	is scaled down. *auto* is the output's size divided by *output.scale*. A game
	keeps a size of its own if its window has a fixed size, if it asks for another
	size, or if it answers each resize by opening a new window.

# [output]

*name* =
	The output to use, such as HDMI-A-1. Empty prefers a built-in screen, then the
	first found. The others are off.

*mode* = auto
	_WIDTH_x_HEIGHT_, or _WIDTH_x_HEIGHT_@_HZ_. It also sizes a nested window.

*transform* = auto
	*normal*, *90*, *180*, *270*, *flipped*, *flipped-90*, *flipped-180* or
	*flipped-270*. *auto* is the screen's own orientation. Touch follows.
	*sensor* follows the accelerometer, through *tapbooth-companion*(1), and turns
	only while no finger is down.

*turns* = landscape
	The ways up that *sensor* uses: *landscape*, *portrait* or *any*.

*scale* = auto
	Physical pixels per logical pixel. *auto* is the whole number that makes a
	game's pixel nearest to 0.2 mm, lowered in quarters until the game has about
	1200x720. If the screen's size is unknown, it is the desktop's scale, with the
	same limit. It is 1 while *picture.size* is set, and stays whole for integer
	scaling. A Wayland program that can draw at a scale stays sharp.

*draw_late* = true
	Wake the game and compose as shortly before each refresh as their measured
	costs allow, so that the picture follows the finger sooner. *false* does both
	as soon as the last picture has shown.

*blank_s* = 0
	Blank the screen after this long without input; 0 never does. The touch or key
	that wakes it does not reach the game.

*allow_inhibit* = true
	Whether the game can keep the screen from blanking. On SDL's Wayland driver a
	game does so all the time, unless it asks otherwise. An X11 game never can.

# [device NAME]

The first section whose _NAME_ is part of a device's name, in any letter case,
applies to it. *tapbooth --list-devices* shows the names.

*output* =
	Use the device only while this output shows the game.

*calibration* = 1 0 0 0 1 0
	A matrix as in libinput, applied after any from udev and before the output's
	transform. Do not repeat that rotation here. A pen without a section of its own
	takes the touchscreen's. *tapboothctl calibrate* finds the numbers.

*size_mm* = auto
	_WIDTH_x_HEIGHT_, for a touchscreen that reports none or a wrong one.

*ignore* = false
	Drop all its input.

*finger* = false
	This mouse is really a touchscreen: its left button is a finger.

# [keyboard]

*layout* =, *variant* =, *options* =
	As for xkb. Empty takes *XKB_DEFAULT_LAYOUT* and its kin, else *us*.

# [touchpad]

*tap* = true, *natural_scroll* = false
	For a keyboard cover: whether a tap clicks, and whether two fingers move the
	content rather than the scroll bar.

# [overlay]

*show* = auto
	Whether on-screen controls show: *show*, *hide*, or *auto* for while there is
	a touch device.

*layer* = main
	The layer to start on.

*opacity* = 0.8, *font* = sans-serif
	What the font lacks is taken from the system's other fonts.

*place* = over
	*beside* keeps the picture clear of the buttons. Each takes a strip along its
	anchor's side. The game is asked to fit between them, and is scaled down if it does not.

*fade_s* = 0
	Controls fade to a trace after this long unused, and still work. 0 never does.

*dialog_bar* = false
	Give the game's dialogs a bar with a button that closes them.

*slide* = false
	A finger that slides from one button to another lets go of the first and
	presses the second.

*keyboard* = floating
	*floating* lays the on-screen keyboard over the picture. *docked* puts a larger
	one below the picture, which shrinks.

*language* =
	Of tapbooth's own words: *en*, *de*, *es*, *fr*, *ja* or *ar*. If it is
	empty, *LANGUAGE*, *LC_ALL*, *LC_MESSAGES* or *LANG* decides.

# [menu]

*items* = auto
	*none*, or any of *keyboard*, *escape*, *magnifier*, *controls*, *mode*, *kind*,
	*settings*, *fit*, *legend*, *restart*, *quit*; on a desktop *fullscreen* and
	*minimise*; and, with *tapbooth-companion*(1),
	*volume*, *brightness* and *battery*. *auto* is all but *mode*, which Settings
	has too, and none with *--kiosk*. A *quit* named here works whatever *kiosk.allow_quit* says.
	On a desktop without *--kiosk*, a menu always has Quit.

*side* = left
	Or *right*, *top* or *bottom*.

*gesture* = swipe
	*swipe*: a finger lands at that edge and goes 4 mm inwards within half a second.
	*hold*: it rests there for a long press. *none* leaves only the *menu* action.

*edge_mm* = 2
	How near the edge it must land. Raise it for a touchscreen that notices a finger late.

*handle_ms* = 3000
	How long a tab marks that edge once the game shows. 0 never shows it.

# [magnifier]

*form* = zoom, *factor* = 3
	*zoom* or *loupe*, and how much it enlarges, from 2 to 4.

# [fit]

*offer* = true
	Whether a card may offer help in a game with no profile: when pans have moved
	nothing, one finger has moved the map, or no cursor follows a drag under a lock.

*methods* =
	Further ways to move this game's maps, for *pan.check*, with commas between them. Each
	is a style, a colon, and *button-left*, *button-middle*, *button-right*, *arrows* or
	*wasd*, as in drag:button-right,keys:arrows.

*hint* = true
	Whether the start of such a game says that its kind can be chosen. Once it has,
	*false* is learnt. With *menu.handle_ms* = 0 it never does.

# [feedback]

*ring* = true
	A ring fills during a long press.

*debug* = false
	Show fingers, the gesture's state, the band and the regions.

# [words ACTION]

What an action, such as *button-right* or *pan*, does in this game. The legend
shows these words for whichever gesture is bound to it. At most 16 sections.

*press* =, *drag* =
	The words for a gesture that stays in place, and for one that drags.

# [layer NAME]

*guard_ms* = 0
	Ignore touches for this long after the layer comes up.

# [control NAME]

*type* = button
	*button* holds *action*. *latch* holds it for one gesture or key, or after a
	double tap until tapped again. *aim* is a button that also looks. *stick*
	presses the four keys below, and so does *dpad*, which stays in its place. *look* is
	an unseen area that gives relative motion. *repeat* presses *action* again and again
	while it is held, as a *button* of the wheel does after 0.4 s. *sequence* presses its
	items one after another. *radial* shows its items around the finger, and presses the
	one towards which it has gone 5 mm when it lifts.

	A latched mouse button is not held, but takes the place of the next tap's or
	drag's action. In mode *look* it is held.

*layer* = main
	One layer shows at a time.

*hidden* = false
	Takes away a control that an earlier file has made.

*anchor* = bottom-right
	*top-left*, *top*, *top-right*, *left*, *centre*, *right*, *bottom-left*,
	*bottom* or *bottom-right*.

*x* = 0, *y* = 0, *width* = 11, *height* = 11
	Millimetres, or with % a share of the output. *x* and *y* lead inwards from an
	edge, and right or down from the middle.

*label* =, *round* = false
	Without a label, a button shows its action.

*action* = none
	For a stick: held while the finger is beyond its radius.

*switch_to* =
	The layer to show when the finger lifts. Unless a control is on it, the
	layer *keyboard* is the on-screen keyboard.

*left*, *right*, *up*, *down* = none
	A stick's actions.

*item1*, *item2*, *item3*, *item4*, *item5*, *item6*, *item7*, *item8* = none
	Of a sequence, where *none* is a pause; or of a radial menu, clockwise from the top.

*interval_ms* = 100
	From one press of a repeat or a sequence to the next. Each is held for half of it.

*radius_mm* = 14, *dead_zone* = 0.2
	A stick's reach, and the share of it that does nothing.

*gamepad* = none
	The part of a gamepad that it works, in place of the actions above. Those are
	its fallback, for when _/dev/uinput_ cannot be opened. A stick can be
	*left-stick*, *right-stick*, or *left-trigger* or *right-trigger*, which it pulls
	upwards; from *dead_zone* to *radius_mm* is the full range. A button can be
	either trigger, *a*, *b*, *x*, *y*, *left-shoulder*, *right-shoulder*,
	*left-thumb*, *right-thumb*, *back*, *start*, *guide*, *dpad-up*, *dpad-down*,
	*dpad-left* or *dpad-right*.

# SEE ALSO

*tapbooth*(1), *tapboothctl*(1)
