use devs_core::explore::Explorable;

#[derive(Explorable)]
struct Router {
    table: std::collections::HashMap<u8, u8>,
    #[explore(instant)]
    due: (devs_core::Ticks, u8),
}

fn main() {}
