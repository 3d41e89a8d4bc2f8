tapbooth-companion(1)

# NAME

tapbooth-companion - a tablet's buttons, battery and accelerometer, for tapbooth

# SYNOPSIS

*tapbooth-companion* [*--socket* _path_] [*--backlights* _folder_]

# DESCRIPTION

It connects to the socket of *tapbooth*(1), and ends when tapbooth does. The kiosk
service starts it as a service of the kiosk's user. It needs no privilege and opens
no device. Each service below is optional, and may start later.

logind
	A short press of the power button switches the screen off or on, and one of two
	seconds shuts the machine down. logind leaves that button and the lid alone while
	tapbooth's terminal shows, if polkit is installed. The screen goes dark before the
	machine sleeps, and stays dark if it resumes undocked with its lid shut. The
	brightness keys move the backlight in steps of 5%, down to 1%.

PipeWire or PulseAudio
	The volume keys move the default output in steps of 5%, up to 100%. Mute mutes it.

UPower
	The menu shows the battery's level. A message warns once when UPower calls it
	low, and once when critical.

iio-sensor-proxy
	With *output.transform* = sensor, the picture turns with the tablet. A refused
	claim on the sensor is tried again, at least once a minute.

# OPTIONS

*-s, --socket* _path_
	By default _/run/tapbooth/socket_. It waits a minute for it to appear.

*--backlights* _folder_
	Where to look in place of _/sys/class/backlight_. Of several backlights it takes
	the firmware's, else the platform's, else a raw one.

*-h, --help*
	List the options.

# SEE ALSO

*tapbooth*(1), *tapbooth*(5), *tapboothctl*(1)
