<?xml version="1.0" encoding="UTF-8"?>
<robot xmlns="urn:ethogram:1" description="The Thymio II, as a disc around its sensors. A step is 100 ms" diameter="130" stride="16.6" axle="94" cruise="0.5" travelNoise="0.03" turnNoise="0.03">
  <proximity name="prox0" bearing="40" forward="42" left="48.5" noiseShare="0.01" range="140" max="4505" spread="15" curve="0:4505 10:4444 20:4271 30:4011 40:3695 60:3017 80:2400 100:1901 120:1516 140:1223"/>
  <proximity name="prox1" bearing="20" forward="55" left="25.5" noiseShare="0.01" range="140" max="4505" spread="15" curve="0:4505 10:4444 20:4271 30:4011 40:3695 60:3017 80:2400 100:1901 120:1516 140:1223"/>
  <proximity name="prox2" bearing="0" forward="59.5" left="0" noiseShare="0.01" range="140" max="4505" spread="15" curve="0:4505 10:4444 20:4271 30:4011 40:3695 60:3017 80:2400 100:1901 120:1516 140:1223"/>
  <proximity name="prox3" bearing="-20" forward="55" left="-25.5" noiseShare="0.01" range="140" max="4505" spread="15" curve="0:4505 10:4444 20:4271 30:4011 40:3695 60:3017 80:2400 100:1901 120:1516 140:1223"/>
  <proximity name="prox4" bearing="-40" forward="42" left="-48.5" noiseShare="0.01" range="140" max="4505" spread="15" curve="0:4505 10:4444 20:4271 30:4011 40:3695 60:3017 80:2400 100:1901 120:1516 140:1223"/>
  <proximity name="prox5" bearing="180" forward="-49.5" left="29.5" noiseShare="0.01" range="140" max="4505" spread="15" curve="0:4505 10:4444 20:4271 30:4011 40:3695 60:3017 80:2400 100:1901 120:1516 140:1223"/>
  <proximity name="prox6" bearing="180" forward="-49.5" left="-29.5" noiseShare="0.01" range="140" max="4505" spread="15" curve="0:4505 10:4444 20:4271 30:4011 40:3695 60:3017 80:2400 100:1901 120:1516 140:1223"/>
  <sensor name="moving" kind="moving"/>
  <sensor name="blocked" kind="blocked"/>
</robot>
