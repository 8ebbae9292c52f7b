use devs_core::process::{Store, processes};

#[derive(Debug)]
struct Clinic {
    shelf: Store<u8>,
}

#[processes]
impl Clinic {
    #[initial]
    async fn patient(&mut self) {
        seize(self.shelf).await;
    }
}

fn main() {}
