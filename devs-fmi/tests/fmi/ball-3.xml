<?xml version="1.0" encoding="UTF-8"?>
<fmiModelDescription fmiVersion="3.0" modelName="Ball" instantiationToken="ball">
  <ModelExchange modelIdentifier="ball" canGetAndSetFMUState="true" canSerializeFMUState="true"/>
  <CoSimulation modelIdentifier="ball" canGetAndSetFMUState="true" canSerializeFMUState="true" canHandleVariableCommunicationStepSize="true"/>
  <ModelVariables>
    <Float64 name="body.h" valueReference="1" causality="output" initial="exact" start="1" unit="m"><Alias name="altitude"/></Float64>
    <Float64 name="velocity" valueReference="2" initial="exact" start="0"/>
    <Float64 name="thrust" valueReference="3" causality="input" start="0"/>
    <Float64 name="restitution" valueReference="4" causality="parameter" variability="fixed" start="0.5"/>
    <Int32 name="bounces" valueReference="5" causality="output"/>
    <Int32 name="seconds" valueReference="6" causality="output"/>
    <Int32 name="last" valueReference="7" causality="parameter" variability="fixed" start="100"/>
    <Boolean name="flag" valueReference="8" causality="input" start="false"/>
    <String name="label" valueReference="9" causality="input"><Start value=""/></String>
    <Float64 name="pair" valueReference="10" causality="input" start="0 0"><Dimension valueReference="20"/></Float64>
    <UInt64 name="two" valueReference="20" causality="structuralParameter" variability="fixed" start="2"/>
  </ModelVariables>
  <ModelStructure/>
</fmiModelDescription>
