//! Which variable each port stands for.

use devs_core::Interface;

use crate::value::{Type, Value};

/// The ports of an [`Fmu`](crate::Fmu), each with the name of a variable. [`binding!`](crate::binding) alone
/// implements this.
#[diagnostic::on_unimplemented(
    message = "`{Self}` binds no variables to ports",
    label = "declare it in `binding!`"
)]
pub trait Binding: Interface<Time = f64> {
    #[doc(hidden)]
    const __INPUTS: &[PortBinding];
    #[doc(hidden)]
    const __OUTPUTS: &[PortBinding];

    /// The last message of each input.
    #[doc(hidden)]
    fn __receive(x: &mut Self::Inputs) -> Vec<Option<Value>>;

    /// Takes a message or none for each output.
    #[doc(hidden)]
    fn __send(values: &mut dyn Iterator<Item = Option<Value>>, y: &mut Self::Outputs);
}

#[derive(Debug)]
#[allow(missing_docs, reason = "public only so that our macro can reach it")]
pub struct PortBinding {
    /// The name of the variable is the last.
    pub names: &'static [&'static str],
    pub ty: Option<(Type, bool)>,
}

impl PortBinding {
    pub(super) fn variable(&self) -> &'static str {
        self.names[self.names.len() - 1].trim_start_matches("r#")
    }
}

/// Declares the ports of an [`Fmu`](crate::Fmu). A port stands for the variable of its own name, or of the one after `=`.
///
/// ```
/// devs_fmi::binding! {
///     /// The ports of a motor.
///     pub struct Motor;
///     inputs { voltage: f64 }
///     outputs { speed: f64 = "inertia.w", is_hot: bool = "alarm" }
/// }
/// ```
///
/// The struct is an [`interface`](devs_core::interface) too, so a model of your own can take the FMU's place.
#[macro_export]
macro_rules! binding {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident;
        $(inputs { $($(#[$input_doc:meta])* $input:ident: $input_type:ty $(= $input_name:literal)?),* $(,)? })?
        $(outputs { $($(#[$output_doc:meta])* $output:ident: $output_type:ty $(= $output_name:literal)?),* $(,)? })?
    ) => {
        #[$crate::__private::devs_core::interface(crate = $crate::__private::devs_core)]
        $(#[inputs($($(#[$input_doc])* $input: $input_type),*)])?
        $(#[outputs($($(#[$output_doc])* $output: $output_type),*)])?
        $(#[$attribute])*
        #[derive(Debug)]
        $visibility struct $name;

        impl $crate::Binding for $name {
            const __INPUTS: &[$crate::__private::PortBinding] = &[$($($crate::__private::PortBinding {
                names: &[stringify!($input) $(, $input_name)?],
                ty: <$input_type as $crate::__private::Convert>::__TYPE,
            }),*)?];
            const __OUTPUTS: &[$crate::__private::PortBinding] = &[$($($crate::__private::PortBinding {
                names: &[stringify!($output) $(, $output_name)?],
                ty: <$output_type as $crate::__private::Convert>::__TYPE,
            }),*)?];

            fn __receive(_x: &mut Self::Inputs) -> ::std::vec::Vec<::std::option::Option<$crate::Value>> {
                ::std::vec![$($(_x.$input.drain().last().map($crate::__private::Convert::__into_value)),*)?]
            }

            fn __send(
                _values: &mut dyn ::std::iter::Iterator<Item = ::std::option::Option<$crate::Value>>,
                _y: &mut Self::Outputs,
            ) {
                $($(_y.$output.extend(_values.next().flatten().and_then(<$output_type as $crate::__private::Convert>::__from_value));)*)?
            }
        }
    };
}
