<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension point="org.eclipse.ui.editors">
    <editor id="org.ethogram.ui.network.editor" name="Behavior Network Editor" extensions="bnet" default="true"
        icon="platform:/plugin/org.ethogram.ui.common/icons/network.svg" class="org.ethogram.ui.network.NetworkEditor"/>
    <editor id="org.ethogram.ui.network.codi" name="CoDi Inspector" extensions="codi" default="true"
        icon="platform:/plugin/org.ethogram.ui.common/icons/chromosome.svg" class="org.ethogram.ui.network.CodiInspector"/>
  </extension>
</plugin>
