use devs_core::process::processes;

#[derive(Debug)]
struct Clinic {
}

#[processes]
#[outputs(done: u8)]
impl Clinic {
    #[initial]
    async fn patient(&mut self) {
        send(done("all"));
    }
}

fn main() {}
