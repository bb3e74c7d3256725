<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension point="org.ethogram.evolution.mutations">
    <mutation id="mirror-turn" class="org.example.handedness.MirrorTurn"/>
  </extension>
  <extension point="org.ethogram.study.measures">
    <measure id="handedness" class="org.example.handedness.Handedness"/>
  </extension>
</plugin>
