//! Statements that send.

use devs_core::export::{JsonlTracer, VcdTracer};
use devs_core::prelude::*;
use devs_core::report::Report;
use devs_core::trace::{ProtocolTracer, Tracer};
use devs_core::{Classic, ErrorKind, Outbox, Parallel, flatten};

use crate::support::{Shot, Sink, finished, shot, snapshot, trace_of, under_both};

coupled! {
    /// Counts each number down to 0, one step at a time.
    #[derive(Debug)]
    struct Countdown { start: Shot, late: Shot, post: Outbox<u32>, log: Sink }
    couplings { post.out -> log.input; }
    structure {
        start.out(n) => self.post.send(n);
        late.out(n) => self.post.send(n);
        post.out(n) if n > 0 => self.post.send(n - 1);
    }
}

fn countdown(start: &[u32], late: Shot) -> Countdown {
    Countdown { start: shot(1.0, start), late, post: Outbox::new(), log: Sink::default() }
}

#[test]
fn what_one_step_gives_leaves_in_one_bag_at_the_same_time() {
    let model = || countdown(&[2, 1], shot(5.0, [0]));
    let expected = [(1.0, vec![2, 1]), (1.0, vec![1, 0]), (1.0, vec![0]), (5.0, vec![0])];
    under_both!(|formalism| {
        assert_eq!(finished(model(), formalism).log.bags, expected);
        let flat = finished(flatten(model(), formalism).unwrap(), Parallel);
        assert_eq!(flat.inner().log.bags, expected);
    });
}

#[test]
fn messages_gather_while_select_prefers_another() {
    let model = countdown(&[0], shot(1.0, [0]));
    assert_eq!(finished(model, Classic).log.bags, [(1.0, vec![0, 0])]);
}

#[test]
fn what_is_given_before_the_run_leaves_at_its_start() {
    let mut model = countdown(&[], Shot::Spent);
    model.post.send(0);
    assert_eq!(finished(model, Parallel).log.bags, [(0.0, vec![0])]);
}

#[test]
fn an_edit_cannot_wake_an_outbox() {
    let mut sim = Simulator::parallel(countdown(&[], Shot::Spent)).unwrap();
    let error = sim.edit(|model| model.post.send(0)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::ShapeChanged);
    assert!(
        error.to_string().starts_with("<countdown.post> at time 0: the edit put a message"),
        "{error}"
    );
}

#[test]
fn a_trace_shows_the_waking_as_an_external_transition() {
    let sim = || Simulator::parallel(countdown(&[1], Shot::Spent));
    snapshot!("outbox_text", trace_of(sim(), |sim| sim.run()));

    let run = |tracer: &mut dyn Tracer| sim().unwrap().trace(tracer).run().unwrap();
    let mut rows = Vec::new();
    run(&mut JsonlTracer::new(&mut rows));
    let rows = String::from_utf8(rows).unwrap();
    let wakings =
        rows.lines().filter(|row| row.contains("countdown.post") && row.contains("external"));
    assert_eq!(wakings.count(), 2);
    // The second waking follows δint in one step, which every format has to take.
    run(&mut ProtocolTracer::text(Vec::new()));
    run(&mut VcdTracer::new(Vec::new()));
    run(&mut Report::new());
}
