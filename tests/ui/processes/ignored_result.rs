#![deny(unused_must_use, dead_code)]

use devs_core::process::{Resource, processes};

#[derive(Debug)]
pub struct Clinic {
    beds: Resource,
}

#[processes]
impl Clinic {
    #[initial]
    async fn patient(&mut self) {
        seize(self.beds).within(5.0).await;
        first(seize(self.beds), after(5.0)).await;
        interrupt(me());
    }

    async fn visitor(&mut self) {
        hold(1.0).await;
    }
}

fn main() {}
