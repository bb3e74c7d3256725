<?xml version="1.0" encoding="UTF-8"?>
<robot xmlns="urn:ethogram:1" description="The e-puck 1 and 2. A step is 100 ms" diameter="74" stride="12.6" axle="53" cruise="0.5" travelNoise="0.03" turnNoise="0.03">
  <proximity name="ps0" bearing="-10" noiseShare="0.05" range="50" max="4095" spread="15" curve="8:3906 10:2500 12:1736 15:1111 20:625 25:400 30:278 40:156 50:100"/>
  <proximity name="ps1" bearing="-40" noiseShare="0.05" range="50" max="4095" spread="15" curve="8:3906 10:2500 12:1736 15:1111 20:625 25:400 30:278 40:156 50:100"/>
  <proximity name="ps2" bearing="-90" noiseShare="0.05" range="50" max="4095" spread="15" curve="8:3906 10:2500 12:1736 15:1111 20:625 25:400 30:278 40:156 50:100"/>
  <proximity name="ps3" bearing="-160" noiseShare="0.05" range="50" max="4095" spread="15" curve="8:3906 10:2500 12:1736 15:1111 20:625 25:400 30:278 40:156 50:100"/>
  <proximity name="ps4" bearing="160" noiseShare="0.05" range="50" max="4095" spread="15" curve="8:3906 10:2500 12:1736 15:1111 20:625 25:400 30:278 40:156 50:100"/>
  <proximity name="ps5" bearing="90" noiseShare="0.05" range="50" max="4095" spread="15" curve="8:3906 10:2500 12:1736 15:1111 20:625 25:400 30:278 40:156 50:100"/>
  <proximity name="ps6" bearing="40" noiseShare="0.05" range="50" max="4095" spread="15" curve="8:3906 10:2500 12:1736 15:1111 20:625 25:400 30:278 40:156 50:100"/>
  <proximity name="ps7" bearing="10" noiseShare="0.05" range="50" max="4095" spread="15" curve="8:3906 10:2500 12:1736 15:1111 20:625 25:400 30:278 40:156 50:100"/>
  <sensor name="moving" kind="moving"/>
  <sensor name="blocked" kind="blocked"/>
</robot>
