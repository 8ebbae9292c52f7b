use devs_core::process::{Resource, processes};

#[derive(Debug)]
struct Clinic {
    beds: Resource,
}

#[processes]
impl Clinic {
    #[initial]
    async fn patient(&mut self) {
        seize(self.beds).priority(1);
        hold(1.0);
        release(self.beds).await;
    }
}

fn main() {}
