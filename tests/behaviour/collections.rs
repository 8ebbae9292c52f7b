//! The scheduler of a collection, against a sorted list.

use devs_core::Formalism;
use devs_core::prelude::*;
use proptest::prelude::*;

use crate::support::{Relay, Shot, Ticker, seeded, shot, ticker, under_both};

coupled! {
    #[time(Ticks)]
    #[outputs(fired: usize)]
    #[derive(Debug)]
    struct OnHeap { members: Vec<Ticker<Ticks>> }
    couplings {
        members[i].out(_) -> self.fired(i);
        members[i].out -> members[i / 2].input if i > 0;
    }
}

coupled! {
    #[time(Ticks)]
    #[outputs(fired: usize)]
    #[derive(Debug)]
    struct Inline<const N: usize> { members: [Ticker<Ticks>; N] }
    couplings { members[i].out(_) -> self.fired(i); }
}

const UNTIL: i64 = 60;

fn expected(periods: &[i64]) -> Vec<(i64, usize)> {
    let due = |time: i64| {
        (0..periods.len()).filter(move |&i| time % periods[i] == 0).map(move |i| (time, i))
    };
    (1..=UNTIL).flat_map(due).collect()
}

fn fired<M: Model<Time = Ticks>>(
    model: M,
    formalism: impl Formalism,
    port: impl Fn(&M::Outputs) -> &devs_core::Port<usize>,
) -> Vec<(i64, usize)> {
    let mut fired = Vec::new();
    let sim = Simulator::new(model, formalism).unwrap();
    sim.observe(|now, _, y| fired.extend(port(y).iter().map(|&i| (now.0, i))))
        .run_until(Ticks(UNTIL))
        .unwrap();
    fired
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn members_fire_by_time_and_then_by_index(
        periods in (
            prop::sample::select(&[1_usize, 2, 8, 9, 63, 64, 65, 512, 513, 4097][..]),
            prop::sample::select(&[30_i64, 100, 5000][..]),
        ).prop_flat_map(|(len, longest)| prop::collection::vec(10..longest, len))
    ) {
        under_both!(|formalism| {
            let members = periods.iter().map(|&period| ticker(Ticks(period))).collect();
            assert_eq!(fired(OnHeap { members }, formalism, |y| &y.fired), expected(&periods));
        });
    }
}

#[test]
fn an_array_has_room_for_its_agenda_at_every_length() {
    fn check<const N: usize>() {
        let periods: [i64; N] = std::array::from_fn(|i| 20 + (i as i64 * 7) % 31);
        let model = Inline { members: periods.map(|period| ticker(Ticks(period))) };
        assert_eq!(fired(model, devs_core::Parallel, |y| &y.fired), expected(&periods));
    }
    check::<1>();
    check::<8>();
    check::<9>();
    check::<65>();
    check::<513>();
}

#[test]
fn mail_from_an_earlier_component_arrives_in_a_step_in_which_other_members_are_due() {
    coupled! {
        #[derive(Debug)]
        struct Street { post: Shot<usize>, houses: Vec<Relay> }
        couplings { post.out(house) -> houses[house].input(7); }
    }
    // The receiver is in the sender's block, in its group, and in another group.
    for receiver in [3, 30, 100] {
        let mut houses = vec![Relay::Empty; 200];
        houses[5] = Relay::Holding(0);
        let mut sim = Simulator::parallel(Street { post: shot(1.0, [receiver]), houses }).unwrap();
        sim.step().unwrap();
        let mut expected = vec![Relay::Empty; 200];
        expected[receiver] = Relay::Holding(7);
        assert_eq!(sim.model().houses, expected);
    }
}
