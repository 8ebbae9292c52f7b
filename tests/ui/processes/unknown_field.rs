use devs_core::process::{Resource, processes};

#[derive(Debug)]
struct Clinic {
    beds: Resource,
}

#[processes]
impl Clinic {
    #[initial]
    async fn patient(&mut self) {
        seize(self.bed).await;
    }
}

fn main() {}
