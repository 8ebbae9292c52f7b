use devs_core::process::{Resource, processes};

#[derive(Debug)]
struct Clinic {
    beds: Resource,
}

#[processes]
impl Clinic {
    #[initial]
    async fn patient(&mut self) {
        sieze(self.beds).await;
        seize(self.beds).priorty(1).await;
        hold(1.0).within(2.0).await;
        get(self.beds).preempt().await;
        hold().await;
    }
}

fn main() {}
