<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension point="org.eclipse.emf.ecore.generated_package">
    <package uri="urn:ethogram:1" class="org.ethogram.model.schema.SchemaPackage"/>
  </extension>
</plugin>
