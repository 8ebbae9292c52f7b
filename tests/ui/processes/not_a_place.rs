use devs_core::process::{Resource, processes};

#[derive(Debug)]
struct Clinic {
    beds: Resource,
}

#[processes]
impl Clinic {
    #[initial]
    async fn patient(&mut self) {
        let beds = &mut self.beds;
        seize(beds).await;
        seize(&self.beds).await;
        seize(self.wards[0][1]).await;
    }
}

fn main() {}
