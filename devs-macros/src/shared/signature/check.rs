//! Whether a model has the port that a rule or an arrow names.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Ident;

use super::syntax::Signature;
use crate::shared::errors::{Errors, advice};
use crate::shared::ports::Direction;
use crate::shared::tokens::{name, text};
use crate::shared::type_checks::{self, Checked};

impl Signature {
    /// Reports `port` unless the model has it in `direction`. `rule` says why it has to.
    pub(crate) fn check_port(
        &self,
        port: &Ident,
        direction: Direction,
        rule: &str,
        errors: &mut Errors,
    ) {
        let wanted = name(port);
        let known = &self.ports(direction).by_name;
        if self.incomplete || known.contains_key(&wanted) {
            return;
        }
        let noun = direction.noun();
        let model = &self.ident;
        if self.ports(direction.opposite()).by_name.contains_key(&wanted) {
            let opposite = direction.opposite().noun();
            errors.add(port, format!("`{port}` is an {opposite} of `{model}`, but {rule}"));
        } else {
            let advice = advice(&wanted, &format!("{noun}s"), known.keys());
            errors.add(port, format!("`{model}` has no {noun} port `{port}`; {advice}"));
        }
    }

    /// The model's own `ports`, checked for having `port` in `direction` if they are an interface's.
    /// For ports that the model declares itself there is [`Self::check_port`].
    pub(crate) fn checked_ports(
        &self,
        ports: TokenStream,
        port: &Ident,
        direction: Direction,
    ) -> Checked {
        let Some(interface) = self.interface.as_ref().filter(|_| self.has_fixed_interface()) else {
            return Checked::unchecked(ports);
        };
        let rt = &self.rt;
        let names = [direction, direction.opposite()].map(|way| {
            let ports = self.ports_type(way);
            quote!(#rt::Names::of::<#ports>())
        });
        let is = direction.opposite().noun();
        let needed = direction.noun();
        let otherwise =
            format!("`{port}` is an {is} of `{}`, but an {needed} is needed here", text(interface));
        let alias = type_checks::direction_alias(direction.opposite());
        type_checks::direction(ports, port, &alias, names, otherwise, rt)
    }
}
