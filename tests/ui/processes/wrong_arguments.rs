use devs_core::process::{Resource, Store, processes};

#[derive(Debug)]
struct Clinic {
    beds: Resource,
    shelf: Store<u8>,
}

#[processes]
impl Clinic {
    #[initial]
    async fn patient(&mut self) {
        let minutes = 5_u32;
        hold(minutes).await;
        seize(self.beds).priority("high").await;
        put(self.shelf, "gauze").await;
    }
}

fn main() {}
