use devs_core::process::processes;

#[derive(Debug)]
struct Clinic {
    times: Vec<f64>,
}

#[processes]
impl Clinic {
    #[initial]
    async fn patient(&mut self) {
        for time in self.times.iter() {
            hold(*time).await;
        }
    }
}

#[derive(Debug)]
struct Ward {
    times: Vec<f64>,
}

#[processes]
impl Ward {
    #[initial]
    async fn patient(&mut self) {
        for time in (0..3).map(|_| self.times.pop()) {
            hold(time.unwrap_or(1.0)).await;
        }
    }
}

fn main() {}
