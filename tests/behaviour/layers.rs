//! The source keeps to its layers, and no files or folders import from each other in a cycle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::Visit;

/// The modules at the top of devs-core. Each may import only from those before it.
const LAYERS: [&str; 11] = [
    "base",
    "ports",
    "event",
    "kernel",
    "run",
    "modelling",
    "output",
    "tools",
    // These only re-export.
    "trace",
    "prelude",
    "private",
];

/// A path from the root of a crate, such as `["kernel", "traits", "Model"]`.
type ItemPath = Vec<String>;

/// What one source file names.
#[derive(Default)]
struct File {
    /// The path that each `use` binds to a name, as it is written.
    uses: BTreeMap<String, ItemPath>,
    paths: Vec<ItemPath>,
}

impl File {
    fn add_use(&mut self, mut path: ItemPath, tree: &syn::UseTree) {
        let (item, name) = match tree {
            syn::UseTree::Path(tree) => {
                path.push(tree.ident.to_string());
                return self.add_use(path, &tree.tree);
            }
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(path.clone(), tree));
            }
            syn::UseTree::Glob(_) => return self.paths.push(path),
            syn::UseTree::Name(tree) => (&tree.ident, &tree.ident),
            syn::UseTree::Rename(tree) => (&tree.ident, &tree.rename),
        };
        path.push(item.to_string());
        self.uses.insert(name.to_string(), path.clone());
        self.paths.push(path);
    }
}

impl Visit<'_> for File {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|part| part.ident.to_string()).collect());
        }
        syn::visit::visit_path(self, path);
    }

    /// `pub(in path)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    /// In a module inside the file, `super` is the file itself.
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        let mut inner = Self::default();
        syn::visit::visit_item_mod(&mut inner, item);
        for path in inner.paths {
            self.paths.push(path.strip_prefix(&["super".into()]).unwrap_or(&path).to_vec());
        }
    }
}

/// The files of a crate, by the paths of their modules.
#[derive(Default)]
struct Crate(BTreeMap<ItemPath, File>);

impl Crate {
    fn read(name: &str) -> Self {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src");
        let mut files = Self::default();
        files.add_folder(&source, &[]);
        files
    }

    fn add_folder(&mut self, folder: &Path, module: &[String]) {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap();
            let child = [module, &[name.to_owned()]].concat();
            if path.is_dir() {
                self.add_folder(&path, &child);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let module = if ["lib", "mod"].contains(&name) { module.to_vec() } else { child };
                self.add_file(module, &fs::read_to_string(&path).unwrap());
            }
        }
    }

    fn add_file(&mut self, module: ItemPath, text: &str) {
        let mut file = File::default();
        file.visit_file(&syn::parse_file(text).unwrap());
        self.0.insert(module, file);
    }

    /// The file that defines what `path` means in `module`, past all re-exports.
    fn resolve(&self, module: &[String], path: &[String]) -> ItemPath {
        let Some((first, rest)) = path.split_first() else { return module.to_vec() };
        let child = [module, std::slice::from_ref(first)].concat();
        match first.as_str() {
            "crate" => self.resolve(&[], rest),
            "super" => self.resolve(&module[..module.len() - 1], rest),
            "self" => self.resolve(module, rest),
            _ if self.0.contains_key(&child) => self.resolve(&child, rest),
            _ => match self.0[module].uses.get(first) {
                // A path that begins with its own name, as `quote::quote` does, leaves the crate.
                Some(used) if used[0] != *first => self.resolve(module, &[used, rest].concat()),
                _ => module.to_vec(),
            },
        }
    }

    /// Which file or folder imports from which of its siblings. A folder's `mod.rs` is one of them.
    fn imports(&self) -> BTreeSet<(String, String)> {
        let mut imports = BTreeSet::new();
        for (from, file) in &self.0 {
            let targets = file.paths.iter().map(|path| self.resolve(from, path));
            for to in targets.filter(|to| to != from) {
                let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
                let sibling = |module: &[String]| match module.get(..=shared) {
                    Some(sibling) => sibling.join("/"),
                    None => format!("{}/mod.rs", module.join("/")),
                };
                imports.insert((sibling(from), sibling(&to)));
            }
        }
        imports
    }

    /// The imports that lie on cycles, or between them.
    fn cycles(&self) -> Vec<String> {
        let mut imports = self.imports();
        loop {
            let before = imports.clone();
            imports.retain(|(from, to)| {
                before.iter().any(|(_, end)| end == from)
                    && before.iter().any(|(start, _)| start == to)
            });
            if imports == before {
                return imports.iter().map(|(from, to)| format!("{from} -> {to}")).collect();
            }
        }
    }
}

#[test]
fn each_layer_imports_only_from_those_below_it() {
    let layer = |name: &str| {
        let place = LAYERS.iter().position(|layer| *layer == name);
        place.unwrap_or_else(|| panic!("`{name}` is not a layer"))
    };
    let mut imports = Crate::read("devs-core").imports();
    imports.retain(|(from, to)| !from.contains('/') && !to.contains('/'));
    assert!(imports.contains(&("run".into(), "kernel".into())));
    for (from, to) in imports {
        assert!(layer(&to) < layer(&from), "`{from}` imports from `{to}`, which lies above it");
    }
}

#[test]
fn no_imports_form_a_cycle() {
    for name in ["devs-core", "devs-macros"] {
        let cycles = Crate::read(name).cycles();
        assert!(cycles.is_empty(), "in {name}: {cycles:#?}");
    }
}

#[test]
fn a_cycle_is_found_behind_a_re_export() {
    let mut files = Crate::default();
    files.add_file(vec![], "pub use a::A;");
    files.add_file(vec!["a".into()], "use crate::b::B; pub struct A(B);");
    files.add_file(vec!["b".into()], "pub struct B(Box<super::A>);");
    assert_eq!(files.cycles(), ["a -> b", "b -> a"]);
}
