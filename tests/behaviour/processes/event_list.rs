//! The public event list, against a sorted vector.

use devs_core::process::EventList;
use proptest::prelude::*;

use crate::support::seeded;

#[derive(Clone, Debug)]
enum Operation {
    Schedule(u8),
    Cancel(prop::sample::Index),
    Pop,
}

fn operations() -> impl Strategy<Value = Vec<Operation>> {
    let operation = prop_oneof![
        3 => (0..12_u8).prop_map(Operation::Schedule),
        2 => any::<prop::sample::Index>().prop_map(Operation::Cancel),
        1 => Just(Operation::Pop),
    ];
    prop::collection::vec(operation, 0..300)
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn events_come_by_time_and_then_in_order(operations in operations()) {
        let mut list = EventList::new();
        let mut keys = Vec::new();
        let mut sorted: Vec<(u8, usize)> = Vec::new();
        for operation in operations {
            match operation {
                Operation::Schedule(time) => {
                    sorted.push((time, keys.len()));
                    sorted.sort_unstable();
                    keys.push(list.schedule(f64::from(time), keys.len()));
                }
                Operation::Cancel(index) if !keys.is_empty() => {
                    let event = index.index(keys.len());
                    let expected = sorted.extract_if(.., |(_, other)| *other == event).next();
                    prop_assert_eq!(list.cancel(keys[event]), expected.map(|(_, event)| event));
                }
                Operation::Pop if !sorted.is_empty() => {
                    let (time, event) = sorted.remove(0);
                    prop_assert_eq!(list.pop_due(f64::from(time) - 0.5), None);
                    prop_assert_eq!(list.due(time.into()), Some(&event));
                    prop_assert_eq!(list.pop_due(time.into()), Some(event));
                }
                _ => {}
            }
            let next = sorted.first().map_or(f64::INFINITY, |(time, _)| f64::from(*time));
            prop_assert_eq!((list.len(), list.next_time()), (sorted.len(), next));
        }
    }
}
