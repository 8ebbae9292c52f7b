use devs_core::process::processes;

#[derive(Debug)]
struct Clinic {
}

#[processes]
impl Clinic {
    #[initial]
    async fn patient(&mut self) {
        until(now() > 5.0).await;
    }
}

fn main() {}
