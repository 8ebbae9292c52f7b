use devs_core::process::{Level, processes};

#[derive(Debug)]
struct Station {
    tank: Level,
}

#[processes]
impl Station {
    #[initial]
    async fn car(&mut self) {
        get(self.tank).await;
    }
}

fn main() {}
