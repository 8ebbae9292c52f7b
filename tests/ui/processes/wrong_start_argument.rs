use devs_core::process::processes;

#[derive(Debug)]
struct Clinic {
}

#[processes]
#[inputs(job: u8)]
impl Clinic {
    #[on(job)]
    async fn door(&mut self, job: f64) {
        start(self.patient(job));
    }

    async fn patient(&mut self, _urgency: u8) {}
}

fn main() {}
