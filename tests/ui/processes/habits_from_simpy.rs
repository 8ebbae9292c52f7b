use devs_core::process::{Resource, processes};

#[derive(Debug)]
struct Clinic {
    beds: Resource,
}

#[processes]
impl Clinic {
    #[initial]
    async fn patient(&mut self) {
        let _request = seize(self.beds).await;
        timeout(1.0).await;
        (seize(self.beds) | after(1.0)).await;
    }
}

fn main() {}
