use devs_core::process::processes;

#[derive(Debug)]
struct Clinic {
}

#[processes]
#[inputs(job: u8)]
#[outputs(done: u8)]
impl Clinic {
    #[initial]
    async fn patient(&mut self) {
        let n: u8 = receive(don).await;
        send(job(n));
    }
}

fn main() {}
