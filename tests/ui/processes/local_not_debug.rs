use devs_core::process::processes;

struct Chart;

#[derive(Debug)]
struct Clinic {
}

#[processes]
impl Clinic {
    #[initial]
    async fn patient(&mut self) {
        let chart: Chart = Chart;
        hold(1.0).await;
        drop(chart);
    }
}

fn main() {}
