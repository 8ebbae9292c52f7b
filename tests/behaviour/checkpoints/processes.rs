//! A checkpoint of processes opens only if they would go on at the right place.

use devs_core::Parallel;
use devs_core::checkpoint::CheckpointError;
use devs_core::prelude::*;
use devs_core::process::{Processes, Resource, processes};
use serde::{Deserialize, Serialize};

/// A module with a model `Shop`, whose one process has this body.
macro_rules! version {
    ($name:ident, $this:ident, $($body:tt)*) => {
        mod $name {
            use super::*;

            #[derive(Debug, Serialize, Deserialize)]
            pub(super) struct Shop {
                pub lathe: Resource,
                pub made: f64,
            }

            #[processes]
            impl Shop {
                #[initial]
                async fn work(&mut $this) { $($body)* }
            }
        }
    };
}

version!(saved, self, let size = 2_u8; seize(self.lathe).await; hold(1).await; hold(5).await; self.made = size.into(););
version!(between, self, let size = 9_u8; seize(self.lathe,).await; hold(1).await; hold(5).await; self.made = f64::from(size) * 10.0;);
version!(added, self, let size = 2_u8; seize(self.lathe).await; hold(1).await; hold(1).await; hold(5).await; self.made = size.into(););
version!(swapped, self, let size = 2_u8; seize(self.lathe).await; hold(5).await; hold(1).await; self.made = size.into(););
version!(nested, self, let size = 2_u8; seize(self.lathe).await; while self.made < 1.0 { hold(1).await; } hold(5).await; self.made = size.into(););
version!(renamed, self, let bulk = 2_u8; seize(self.lathe).await; hold(1).await; hold(5).await; self.made = bulk.into(););
version!(retyped, self, let size = 2.0; seize(self.lathe).await; hold(1).await; hold(5).await; self.made = size;);

fn restored<M: Model + for<'de> Deserialize<'de>>()
-> Result<Simulator<M, Parallel>, CheckpointError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut sim =
        Simulator::parallel(Processes::new(saved::Shop { lathe: Resource::new(1), made: 0.0 }))
            .unwrap();
    sim.run_until(3.0).unwrap();
    sim.save(&file).unwrap();
    Simulator::restore(&file, Parallel)
}

#[test]
fn the_code_between_waits_may_change() {
    let mut sim = restored::<Processes<between::Shop>>().unwrap();
    sim.run().unwrap();
    assert_eq!((sim.now(), sim.model().made), (6.0, 20.0));
}

#[test]
fn edited_waits_are_refused() {
    let errors = [
        restored::<Processes<added::Shop>>().unwrap_err(),
        restored::<Processes<swapped::Shop>>().unwrap_err(),
        restored::<Processes<nested::Shop>>().unwrap_err(),
    ];
    for error in errors.map(|error| error.to_string()) {
        assert!(
            error.contains("the waits of the process `work` in `Shop` have been edited"),
            "{error}"
        );
    }
}

#[test]
fn a_local_that_the_file_lacks_or_has_with_another_type_is_an_error() {
    let error = restored::<Processes<renamed::Shop>>().unwrap_err().to_string();
    assert!(error.contains("`bulk`") || error.contains("`size`"), "{error}");
    let error = restored::<Processes<retyped::Shop>>().unwrap().run().unwrap_err().to_string();
    assert!(
        error.ends_with("`work#0` was saved when its local `size` had another type"),
        "{error}"
    );
}
