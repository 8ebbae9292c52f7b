//! Writes `modelDescription.xml`. The time has the value reference 0, and the variables follow it.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;

use devs_core::Model;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, Event};

use super::builder::{Export, Failure, Role, Variable};
use crate::value::Type;

impl<M: Model, P, F> Export<M, P, F> {
    /// It changes with the variables, so a description cannot be used with another build's binary unnoticed.
    pub(super) fn token(&self) -> String {
        let mut hasher = DefaultHasher::new();
        for variable in &self.variables {
            (&variable.name, variable.causality(), variable.tag()).hash(&mut hasher);
        }
        format!("{}-{:016x}", M::info().name, hasher.finish())
    }

    /// `identifier` is the name of the library.
    pub(super) fn description(&self, identifier: &str) -> Result<String, Failure> {
        let mut names = HashSet::from(["time"]);
        for Variable { name, .. } in &self.variables {
            if name.is_empty() || name.contains(char::is_control) {
                return Err(format!("{name:?} cannot be the name of a variable").into());
            } else if !names.insert(name) {
                return Err(format!(
                    "there are two variables of the name `{name}`; the time is one of its own"
                )
                .into());
            }
        }

        let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        xml.create_element("fmiModelDescription")
            .with_attributes([
                ("fmiVersion", "3.0"),
                ("modelName", M::info().name),
                ("instantiationToken", &self.token()),
                ("generationTool", concat!("devs-fmi ", env!("CARGO_PKG_VERSION"))),
            ])
            .write_inner_content(|xml| {
                xml.create_element("CoSimulation")
                    .with_attributes([
                        ("modelIdentifier", identifier),
                        ("canHandleVariableCommunicationStepSize", "true"),
                    ])
                    .write_empty()?;
                xml.create_element("ModelVariables")
                    .write_inner_content(|xml| self.write_variables(xml))?;
                xml.create_element("ModelStructure")
                    .write_inner_content(|xml| self.write_structure(xml))?;
                Ok(())
            })?;
        Ok(String::from_utf8(xml.into_inner())?)
    }

    fn write_variables(&self, xml: &mut Writer<Vec<u8>>) -> io::Result<()> {
        let time = [
            ("name", "time"),
            ("valueReference", "0"),
            ("causality", "independent"),
            ("variability", "continuous"),
        ];
        xml.create_element("Float64").with_attributes(time).write_empty()?;
        for (reference, variable) in (1_u32..).zip(&self.variables) {
            // XML Schema spells an infinity in capitals.
            let start = variable.start.to_string().replace("inf", "INF");
            xml.create_element(variable.tag())
                .with_attributes([
                    ("name", variable.name.as_str()),
                    ("valueReference", &reference.to_string()),
                    ("causality", variable.causality()),
                    ("variability", variable.variability()),
                ])
                .with_attributes((!variable.is_output()).then_some(("start", start.as_str())))
                .write_empty()?;
        }
        Ok(())
    }

    fn write_structure(&self, xml: &mut Writer<Vec<u8>>) -> io::Result<()> {
        for tag in ["Output", "InitialUnknown"] {
            for (reference, _) in
                (1_u32..).zip(&self.variables).filter(|(_, variable)| variable.is_output())
            {
                xml.create_element(tag)
                    .with_attribute(("valueReference", reference.to_string().as_str()))
                    // An input takes effect in the next step.
                    .with_attributes((tag == "Output").then_some(("dependencies", "")))
                    .write_empty()?;
            }
        }
        Ok(())
    }
}

impl<M: Model, P> Variable<M, P> {
    pub(super) fn is_output(&self) -> bool {
        matches!(self.role, Role::Output(_) | Role::Reading(_))
    }

    fn tag(&self) -> String {
        format!("{:?}", self.start.type_and_len().0)
    }

    fn causality(&self) -> &'static str {
        match self.role {
            Role::Parameter(_) => "parameter",
            Role::Input(_) => "input",
            Role::Output(_) | Role::Reading(_) => "output",
        }
    }

    fn variability(&self) -> &'static str {
        let is_float = matches!(self.start.type_and_len().0, Type::Float32 | Type::Float64);
        match self.role {
            Role::Parameter(_) => "fixed",
            Role::Input(_) | Role::Reading(_) if is_float => "continuous",
            _ => "discrete",
        }
    }
}
