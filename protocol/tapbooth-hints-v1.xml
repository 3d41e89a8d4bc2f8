<?xml version="1.0" encoding="UTF-8"?>
<protocol name="tapbooth_hints_v1">
  <copyright>
    SPDX-License-Identifier: MIT
  </copyright>

  <description summary="let a game tell tapbooth what it is showing">
    tapbooth turns fingers into mouse events for games that know nothing of touch. No game needs
    this extension. One that uses it can say what a profile cannot know: that a menu is open now,
    where its minimap is now, or that it has gone from pointing to looking around.

    Every hint lasts as long as its object, so a game that crashes leaves nothing behind. Hints
    apply at once, and for the whole seat.
  </description>

  <interface name="tapbooth_hints_v1" version="1">
    <description summary="give hints">
      The global from which hints are made.
    </description>

    <enum name="error">
      <entry name="invalid_mode" value="0" summary="the mode is not in the enum"/>
      <entry name="invalid_size" value="1" summary="a width or height is not positive"/>
    </enum>

    <enum name="mode">
      <entry name="profile" value="0" summary="whichever the profile sets"/>
      <entry name="point" value="1" summary="gestures, with the pointer under the finger"/>
      <entry name="direct" value="2" summary="a press for as long as the finger is down"/>
      <entry name="hover" value="3" summary="motion only"/>
      <entry name="trackpad" value="4" summary="the finger pushes the pointer"/>
      <entry name="look" value="5" summary="relative motion only"/>
    </enum>

    <request name="destroy" type="destructor">
      <description summary="withdraw the mode">
        Withdraws the mode set through this object. Holds and regions made from it remain.
      </description>
    </request>

    <request name="hold_cursor">
      <description summary="show the cursor">
        The cursor is visible while any such hold exists, unless the user forces it hidden.
      </description>
      <arg name="id" type="new_id" interface="tapbooth_hold_v1"/>
    </request>

    <request name="hold_edge_scroll">
      <description summary="stop edge scrolling">
        While any such hold exists, a drag that rests at the screen's edge does not scroll.
      </description>
      <arg name="id" type="new_id" interface="tapbooth_hold_v1"/>
    </request>

    <request name="exempt_region">
      <description summary="mark where the game does not scroll by itself">
        Fingers in this rectangle are not kept from the screen's edge, and a drag that begins in
        it never scrolls. It is in the coordinates in which the game receives the pointer. Only
        the oldest 64 regions count; a later one starts to when an earlier one is destroyed.
      </description>
      <arg name="id" type="new_id" interface="tapbooth_region_v1"/>
      <arg name="x" type="int"/>
      <arg name="y" type="int"/>
      <arg name="width" type="int"/>
      <arg name="height" type="int"/>
    </request>

    <request name="set_mode">
      <description summary="choose how fingers are translated">
        Overrides the profile's mode. A change ends what fingers are doing, without a click. If
        several objects set a mode, the latest request wins.
      </description>
      <arg name="mode" type="uint" enum="mode"/>
    </request>
  </interface>

  <interface name="tapbooth_hold_v1" version="1">
    <description summary="one counted hold">
      Holds are counted together with those taken through the control socket.
    </description>

    <request name="destroy" type="destructor">
      <description summary="end the hold"/>
    </request>
  </interface>

  <interface name="tapbooth_region_v1" version="1">
    <description summary="one exempt region">
      To move a region, make another and destroy this one.
    </description>

    <request name="destroy" type="destructor">
      <description summary="end the exemption"/>
    </request>
  </interface>
</protocol>
