<?xml version="1.0" encoding="UTF-8"?>
<protocol name="tapbooth_panel_v1">
  <copyright>
    SPDX-License-Identifier: MIT
  </copyright>

  <interface name="tapbooth_panel_v1" version="1">
    <description summary="what tapbooth and its panel say to each other">
      This is private. The global is offered only to the process that tapbooth
      starts as its panel, and both come from one build, so they share the
      structures of include/overlay/wire/shared.h.

      They take turns. tapbooth writes the shared memory, sends the touches and
      calls that have gathered, and then update. The panel sends its requests,
      commits its surfaces, and then done. A request always earns a further
      update, in which its result shows.

      A panel that is stopped, or does not answer in time, is killed. Whenever
      it ends, its keys are released and its view is forgotten.
    </description>

    <event name="share">
      <description summary="the first event">
        The file holds a struct panel_shared. It changes only between done and
        the next update. A panel of another version or size must exit.
      </description>
      <arg name="fd" type="fd"/>
      <arg name="size" type="uint"/>
      <arg name="version" type="string"/>
    </event>

    <event name="touch">
      <description summary="a change of a finger that landed on one of the view's claims"/>
      <arg name="source" type="uint" summary="ids are unique only within one source"/>
      <arg name="id" type="int"/>
      <arg name="phase" type="uint" summary="enum touch_phase"/>
      <arg name="x" type="fixed" summary="in output pixels"/>
      <arg name="y" type="fixed"/>
      <arg name="time" type="uint" summary="in milliseconds; it wraps"/>
    </event>

    <event name="call">
      <description summary="open or close something"/>
      <arg name="code" type="uint" summary="the action menu, keyboard or magnifier; the Esc key; or a CALL_"/>
    </event>

    <event name="update">
      <description summary="the panel's turn"/>
      <arg name="wants_report" type="uint" summary="1 if report must come before done"/>
    </event>

    <request name="show">
      <description summary="lay two surfaces over the game">
        They lie at the output's origin, with their subsurfaces: one under the
        loupe and the dimming, and one over. They get no input.
      </description>
      <arg name="lower" type="object" interface="wl_surface"/>
      <arg name="upper" type="object" interface="wl_surface"/>
    </request>

    <request name="key">
      <description summary="press or release a key, a side button or a built-in action"/>
      <arg name="code" type="uint"/>
      <arg name="pressed" type="uint"/>
    </request>

    <request name="assign">
      <description summary="add a setting to the change that REQUEST_CHANGE makes"/>
      <arg name="key" type="string"/>
      <arg name="value" type="string"/>
    </request>

    <request name="run">
      <description summary="do what only tapbooth can"/>
      <arg name="request" type="uint" summary="enum request"/>
    </request>

    <request name="say">
      <description summary="show a message, as the socket's command does"/>
      <arg name="title" type="string" summary="in English"/>
      <arg name="detail" type="string"/>
    </request>

    <request name="answer">
      <description summary="the player has answered a question"/>
      <arg name="serial" type="uint" summary="the question's"/>
      <arg name="answer" type="string"/>
    </request>

    <request name="choose">
      <description summary="the player has chosen one of the installed games"/>
      <arg name="command" type="string" summary="as a shell would read it"/>
    </request>

    <request name="report">
      <description summary="the panel's part of the replies to controls and legend"/>
      <arg name="fd" type="fd" summary="a JSON object with the lists controls and rows"/>
    </request>

    <request name="done">
      <description summary="the end of the panel's turn"/>
      <arg name="view" type="array" summary="a struct panel_view"/>
    </request>
  </interface>
</protocol>
