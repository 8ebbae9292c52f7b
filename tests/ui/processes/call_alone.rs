use devs_core::process::processes;

#[derive(Debug)]
struct Clinic {
}

#[processes]
impl Clinic {
    #[initial]
    async fn door(&mut self) {
        self.patient();
        start(self.patent());
    }

    async fn patient(&mut self) {}
}

fn main() {}
