use devs_core::process::{Resource, processes};

#[derive(Debug)]
struct Clinic {
    beds: Resource,
}

#[processes]
impl Clinic {
    #[initial]
    async fn patient(&mut self) {
        first(seize(self.beds), hold(5.0)).await;
    }
}

fn main() {}
