//! PHOLD and the epidemic, against what theory says of them.

use devs_core::partition::{Partitioned, Workers};
use devs_core::random::Streams;
use devs_examples::contagion::Epidemic;
use devs_examples::phold::Phold;

#[test]
fn phold_has_its_rate_of_events_and_its_share_of_remote_ones() {
    let mut run =
        Partitioned::new(Phold::new(64, Streams::new(1, 0)), Workers::threads(2)).unwrap();
    run.run_until(50.0).unwrap();
    let events: u64 =
        run.gather(|phold| &phold.nodes, |node| node.events).unwrap().unwrap().iter().sum();
    // Each of 1,024 renewal processes has a mean gap of 1, with a deviation of 0.9. That of the sum is some 200.
    assert!(events.abs_diff(1024 * 50) < 800, "{events}");
    // Half of the remote events cross.
    assert!((run.summary().crossing() - 0.125).abs() < 0.005, "{}", run.summary());
    assert!(run.summary().windows() <= 501);
}

#[test]
fn nobody_in_the_epidemic_falls_ill_within_the_latent_time_and_most_do_later() {
    let illnesses = [1, 3].map(|workers| {
        let mut run =
            Partitioned::new(Epidemic::new(3000, Streams::new(1, 0)), Workers::threads(workers))
                .unwrap();
        run.run().unwrap();
        run.gather(|epidemic| &epidemic.people, |person| person.illness).unwrap().unwrap()
    });
    assert_eq!(illnesses[0], illnesses[1]);
    let days = Vec::from_iter(illnesses[0].iter().flatten().map(|(day, _)| *day));
    assert!(days.len() > 1500 && days.iter().all(|&day| day == 0.0 || day > 2.0), "{}", days.len());
}
