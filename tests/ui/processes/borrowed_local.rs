use devs_core::process::{Resource, processes};

#[derive(Debug)]
struct Clinic {
    beds: Resource,
}

#[processes]
impl Clinic {
    #[initial]
    async fn patient(&mut self) {
        let name: &str = "Ada";
        let beds: &Resource = &self.beds;
        hold(1.0).await;
        println!("{name} {beds:?}");
    }
}

fn main() {}
