use devs_core::process::processes;

#[derive(Debug)]
struct Clinic {
}

#[processes]
impl Clinic {
    #[initial]
    async fn door(&mut self, rate: f64) -> u8 {
        0
    }

    async fn patient(&self) {}

    #[initial]
    fn nurse(&mut self) {}
}

fn main() {}
