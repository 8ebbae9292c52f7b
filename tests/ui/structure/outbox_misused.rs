use devs_core::prelude::*;
use devs_core::Outbox;

include!("../parts.rs");

coupled! {
    #[derive(Debug)]
    struct System { source: Source, sinks: Pool<Sink>, post: Outbox<u32> }
    couplings {
        source.count(n) -> _ if { self.post.send(n); true };
        post.out -> _ for k in self.sinks.keys() if self.sinks.detach(k).is_some();
    }
    structure { source.action => self.post = Outbox::new(); }
}

fn main() {}
