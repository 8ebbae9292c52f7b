use devs_core::process::processes;

#[derive(Debug)]
struct Clinic {
    seen: u32,
}

#[processes]
impl Clinic {
    #[initial]
    async fn patient(&mut self) {
        self.seen = self.seen + self.count().await;
        self.seen = self.seen.saturating_add(self.count().await);
        let mut turn: u32 = 1;
        self.seen = turn + {
            turn = 5;
            self.count().await
        };
    }

    async fn count(&mut self) -> u32 {
        self.seen += 100;
        hold(1.0).await;
        1
    }
}

fn main() {}
