//! The flags of the examples that integrate equations.

use devs_core::continuous::{Method, Quantum};

#[derive(clap::Args)]
pub(crate) struct SolverFlags {
    /// How far a variable may move between two steps
    #[arg(long, value_name = "Q", default_value = "0.001", value_parser = quantum, allow_negative_numbers = true)]
    pub quantum: Quantum,
    /// The method of integration, in place of the one that suits the model
    #[arg(long, ignore_case = true)]
    method: Option<MethodFlag>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum MethodFlag {
    Qss1,
    Qss2,
    Qss3,
    Liqss1,
    Liqss2,
}

impl SolverFlags {
    pub(crate) fn method_or(&self, usual: Method) -> Method {
        self.method.map_or(usual, |method| match method {
            MethodFlag::Qss1 => Method::Qss1,
            MethodFlag::Qss2 => Method::Qss2,
            MethodFlag::Qss3 => Method::Qss3,
            MethodFlag::Liqss1 => Method::Liqss1,
            MethodFlag::Liqss2 => Method::Liqss2,
        })
    }
}

fn quantum(text: &str) -> Result<Quantum, &'static str> {
    let size = text.parse().ok().filter(|size: &f64| *size > 0.0 && size.is_finite());
    size.map(Quantum::absolute).ok_or("a quantum is a positive number")
}
