use devs_core::explore::Explorable;

#[derive(Explorable)]
#[explore(skip)]
enum Meter {
    #[explore(skip)]
    Idle,
    Counting(#[explore(ignore)] u64),
}

fn main() {}
