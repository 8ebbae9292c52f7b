use devs_core::process::processes;

#[devs_core::interface]
#[inputs(job: u8)]
struct Stage;

#[derive(Debug)]
struct Clinic {
}

#[processes]
#[implements(Stage)]
impl Clinic {
    #[initial]
    async fn patient(&mut self) {
        hold(1.0).await;
    }
}

fn main() {}
