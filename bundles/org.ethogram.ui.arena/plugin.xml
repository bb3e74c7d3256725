<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension point="org.eclipse.ui.editors">
    <editor id="org.ethogram.ui.arena.editor" name="Arena Editor" extensions="arena" default="true"
        icon="platform:/plugin/org.ethogram.ui.common/icons/arena.svg" class="org.ethogram.ui.arena.ArenaEditor"/>
    <editor id="org.ethogram.ui.arena.robot" name="Robot Type Editor" extensions="robot" default="true"
        icon="platform:/plugin/org.ethogram.ui.common/icons/robot.svg" class="org.ethogram.ui.arena.RobotEditor"/>
  </extension>
  <extension point="org.eclipse.ui.importWizards">
    <wizard id="org.ethogram.ui.arena.world" name="World of Khepera Simulator" category="org.eclipse.ui.Basic"
        icon="platform:/plugin/org.ethogram.ui.common/icons/arena.svg" class="org.ethogram.ui.arena.WorldImportWizard"/>
  </extension>
</plugin>
