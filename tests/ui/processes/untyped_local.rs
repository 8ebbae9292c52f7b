use devs_core::process::processes;

#[derive(Debug)]
struct Clinic {
}

#[processes]
impl Clinic {
    #[initial]
    async fn patient(&mut self) {
        let name = String::from("Ada");
        hold(1.0).await;
        println!("{name}");
    }
}

fn main() {}
