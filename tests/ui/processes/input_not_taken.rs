use devs_core::process::processes;

#[derive(Debug)]
struct Clinic {
}

#[processes]
#[inputs(job: u8)]
impl Clinic {
    #[initial]
    async fn patient(&mut self) {
        hold(1.0).await;
    }
}

fn main() {}
