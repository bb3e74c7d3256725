<?xml version="1.0" encoding="UTF-8"?>
<robot xmlns="urn:ethogram:1" description="The Jasmine IIIp micro-robot" diameter="26" stride="4">
  <proximity name="h1" bearing="10" range="100"/>
  <proximity name="h2" bearing="-10" range="100"/>
  <proximity name="h3" bearing="-60" range="100"/>
  <proximity name="h4" bearing="-120" range="100"/>
  <proximity name="h5" bearing="180" range="100"/>
  <proximity name="h6" bearing="120" range="100"/>
  <proximity name="h7" bearing="60" range="100"/>
  <sensor name="moving" kind="moving"/>
  <sensor name="blocked" kind="blocked"/>
  <sensor name="straight" kind="straight"/>
</robot>
