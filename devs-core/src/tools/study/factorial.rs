//! Every combination of some factors' levels.

use std::vec::Vec;
use std::{fmt, format};

/// Every combination of the levels of some factors, as a `Vec` of scenarios. The last factor changes fastest.
///
/// A scenario has a field for each factor, and is named by them. The levels are `Clone`, `Debug` and `PartialEq`.
///
/// ```
/// use devs_core::study::{Study, factorial};
///
/// let scenarios = factorial!(agents in 7..=9, patience in [60.0, 120.0]);
/// assert_eq!(scenarios[1].to_string(), "agents=7, patience=120.0");
/// let results = Study::new(scenarios).run(|scenario, _| Ok([("cost", 25.0 * f64::from(scenario.agents))]))?;
/// assert_eq!(results.scenarios().len(), 6);
/// # Ok::<(), devs_core::study::StudyError>(())
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! __factorial {
    ($($factor:ident in $levels:expr),+ $(,)?) => {{
        $(let $factor = $crate::__private::Vec::from_iter($levels);)+
        {
            // Each factor names its type too.
            #[allow(non_camel_case_types)]
            #[derive(Clone, Copy, Debug, PartialEq)]
            struct Scenario<$($factor),+> { $($factor: $factor),+ }

            #[allow(non_camel_case_types)]
            impl<$($factor: ::core::fmt::Debug),+> ::core::fmt::Display for Scenario<$($factor),+> {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    $crate::__private::write_levels(f, &[$((::core::stringify!($factor), &self.$factor)),+])
                }
            }

            let mut scenarios = $crate::__private::Vec::new();
            $crate::__factorial!(@for $($factor)+ => {
                scenarios.push(Scenario { $($factor: ::core::clone::Clone::clone($factor)),+ })
            });
            scenarios
        }
    }};
    (@for $first:ident $($factor:ident)* => $body:block) => {
        for $first in &$first {
            $crate::__factorial!(@for $($factor)* => $body)
        }
    };
    (@for => $body:block) => { $body };
}

pub use __factorial as factorial;

/// Writes the name of a scenario.
pub fn write_levels(f: &mut fmt::Formatter<'_>, levels: &[(&str, &dyn fmt::Debug)]) -> fmt::Result {
    let each = levels
        .iter()
        .map(|(factor, level)| format!("{}={level:?}", factor.trim_start_matches("r#")));
    f.pad(&Vec::from_iter(each).join(", "))
}
