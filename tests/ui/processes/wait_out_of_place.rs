use devs_core::process::{Store, processes};

#[derive(Debug)]
struct Clinic {
    shelf: Store<u8>,
}

#[processes]
impl Clinic {
    #[initial]
    async fn patient(&mut self) {
        (0..3).for_each(|_| hold(1.0).await);
        println!("{}", get(self.shelf).await);
        let _ = self.shelf.len() as u8 + get(self.shelf).await;
    }
}

fn main() {}
