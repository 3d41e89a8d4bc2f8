<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.tapbooth.Tapbooth</id>
  <name>tapbooth</name>
  <summary>Play mouse games with your fingers</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      tapbooth runs a game that was made for a mouse, and turns taps, drags, long presses, pans and
      pinches into the clicks and keys that the game expects. The game needs no change.
    </p>
  </description>
  <launchable type="desktop-id">app.tapbooth.Tapbooth.desktop</launchable>
  <provides>
    <binary>tapbooth</binary>
    <binary>tapboothctl</binary>
  </provides>
  <recommends>
    <control>touch</control>
  </recommends>
  <content_rating type="oars-1.1"/>
</component>
