<?xml version="1.0" encoding="UTF-8"?>
<fmiModelDescription fmiVersion="2.0" modelName="Ball" guid="ball" numberOfEventIndicators="1">
  <ModelExchange modelIdentifier="ball" canGetAndSetFMUstate="true" canSerializeFMUstate="true"/>
  <CoSimulation modelIdentifier="ball" canGetAndSetFMUstate="true" canSerializeFMUstate="true" canHandleVariableCommunicationStepSize="true"/>
  <ModelVariables>
    <ScalarVariable name="body.h" valueReference="1" causality="output" initial="exact"><Real start="1"/></ScalarVariable>
    <ScalarVariable name="velocity" valueReference="2" initial="exact"><Real start="0"/></ScalarVariable>
    <ScalarVariable name="thrust" valueReference="3" causality="input"><Real start="0"/></ScalarVariable>
    <ScalarVariable name="restitution" valueReference="4" causality="parameter" variability="fixed"><Real start="0.5"/></ScalarVariable>
    <ScalarVariable name="bounces" valueReference="5" causality="output" variability="discrete"><Integer/></ScalarVariable>
    <ScalarVariable name="seconds" valueReference="6" causality="output" variability="discrete"><Integer/></ScalarVariable>
    <ScalarVariable name="last" valueReference="7" causality="parameter" variability="fixed"><Integer start="100"/></ScalarVariable>
    <ScalarVariable name="flag" valueReference="8" causality="input" variability="discrete"><Boolean start="false"/></ScalarVariable>
    <ScalarVariable name="label" valueReference="9" causality="input" variability="discrete"><String start=""/></ScalarVariable>
  </ModelVariables>
  <ModelStructure>
    <Derivatives><Unknown index="2"/><Unknown index="3"/></Derivatives>
  </ModelStructure>
</fmiModelDescription>
