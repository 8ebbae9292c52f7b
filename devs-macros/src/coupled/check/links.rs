//! The mistakes in arrows that go `via` a link.

use std::collections::HashMap;

use crate::coupled::syntax::{End, Network};
use crate::shared::errors::Errors;
use crate::shared::tokens::{name, text};

/// Every component that `network` names is there.
pub(super) fn check(network: &Network, errors: &mut Errors) {
    let mut ends = HashMap::new();
    for arrow in &network.arrows {
        let owners = [arrow.from.component(), arrow.to.as_ref().and_then(End::component)];
        if let Some(link) = owners.into_iter().flatten().find(|owner| network.is_link(owner)) {
            errors.add(link, format!("`{link}` is a link, and no end of an arrow; write `a.port -> b.port via {link};`"));
            continue;
        }
        let Some(via) = &arrow.via else { continue };
        let link = &via.link;
        let Some(to) = &arrow.to else {
            errors.add(&via.source, "a message that is discarded takes no link");
            continue;
        };
        let component = &network.components[&name(link)];
        if component.is_collection || component.is_optional {
            errors.add(
                link,
                format!(
                    "`via` takes a field of the type `Link`, and `{link}` is a `{}`",
                    text(&component.ty)
                ),
            );
        }
        let end = format!("{}.{}", to.component().map_or("self".into(), name), name(&to.port));
        let first = ends.entry(name(link)).or_insert_with(|| end.clone());
        if *first != end {
            errors.add(&via.source, format!("a link leads to one port, and `{link}` leads to `{first}`; give `{end}` a link of its own"));
        }
    }
}
