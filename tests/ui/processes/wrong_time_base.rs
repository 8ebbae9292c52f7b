use devs_core::process::{Resource, processes};

#[derive(Debug)]
struct Clinic {
    beds: Resource,
}

#[processes]
#[time(devs_core::Ticks)]
impl Clinic {
    #[initial]
    async fn patient(&mut self) {
        seize(self.beds).await;
    }
}

fn main() {}
