<?xml version="1.0" encoding="UTF-8"?>
<site>
  <feature id="org.ethogram.workbench.feature"><category name="ethogram"/></feature>
  <feature id="org.ethogram.feature"><category name="ethogram"/></feature>
  <category-def name="ethogram" label="Ethogram"/>
</site>
