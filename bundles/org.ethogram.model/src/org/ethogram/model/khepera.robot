<?xml version="1.0" encoding="UTF-8"?>
<robot xmlns="urn:ethogram:1" description="The Khepera, with the figures of Khepera Simulator 2.0" diameter="55" stride="5" axle="53" travelNoise="0.1" turnNoise="0.05" battery="1500">
  <proximity name="p0" bearing="90" forward="9.5" left="23" noiseShare="0.1" range="58" max="1023" spread="20" curve="3:1023 12:900 20:750 32:650 44:160 58:40"/>
  <proximity name="p1" bearing="45" forward="18" left="17.5" noiseShare="0.1" range="58" max="1023" spread="20" curve="3:1023 12:900 20:750 32:650 44:160 58:40"/>
  <proximity name="p2" bearing="0" forward="24.5" left="5.5" noiseShare="0.1" range="58" max="1023" spread="20" curve="3:1023 12:900 20:750 32:650 44:160 58:40"/>
  <proximity name="p3" bearing="0" forward="24.5" left="-5.5" noiseShare="0.1" range="58" max="1023" spread="20" curve="3:1023 12:900 20:750 32:650 44:160 58:40"/>
  <proximity name="p4" bearing="-45" forward="18" left="-17.5" noiseShare="0.1" range="58" max="1023" spread="20" curve="3:1023 12:900 20:750 32:650 44:160 58:40"/>
  <proximity name="p5" bearing="-90" forward="9.5" left="-23" noiseShare="0.1" range="58" max="1023" spread="20" curve="3:1023 12:900 20:750 32:650 44:160 58:40"/>
  <proximity name="p6" bearing="180" forward="-23" left="-9.5" noiseShare="0.1" range="58" max="1023" spread="20" curve="3:1023 12:900 20:750 32:650 44:160 58:40"/>
  <proximity name="p7" bearing="180" forward="-23" left="9.5" noiseShare="0.1" range="58" max="1023" spread="20" curve="3:1023 12:900 20:750 32:650 44:160 58:40"/>
  <sensor name="l0" bearing="90" forward="9.5" left="23" noiseShare="0.05" kind="light"/>
  <sensor name="l1" bearing="45" forward="18" left="17.5" noiseShare="0.05" kind="light"/>
  <sensor name="l2" bearing="0" forward="24.5" left="5.5" noiseShare="0.05" kind="light"/>
  <sensor name="l3" bearing="0" forward="24.5" left="-5.5" noiseShare="0.05" kind="light"/>
  <sensor name="l4" bearing="-45" forward="18" left="-17.5" noiseShare="0.05" kind="light"/>
  <sensor name="l5" bearing="-90" forward="9.5" left="-23" noiseShare="0.05" kind="light"/>
  <sensor name="l6" bearing="180" forward="-23" left="-9.5" noiseShare="0.05" kind="light"/>
  <sensor name="l7" bearing="180" forward="-23" left="9.5" noiseShare="0.05" kind="light"/>
  <sensor name="battery" kind="battery"/>
  <sensor name="charger" kind="charger"/>
  <sensor name="lamp" kind="lamp-distance"/>
  <sensor name="moving" kind="moving"/>
  <sensor name="blocked" kind="blocked"/>
</robot>
