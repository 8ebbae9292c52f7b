use devs_core::process::processes;

#[derive(Debug)]
struct Clinic {
}

#[processes]
impl Clinic {
    async fn patient(&mut self) {
        hold(1.0).await;
    }
}

fn main() {}
