//! Processes at every kind of wait, with every kind of local, for the sample checkpoints.

use devs_core::prelude::*;
use devs_core::process::{
    EventKey, EventList, Level, Preemption, ProcessId, Processes, Reason, Resource, ShiftEnd,
    Store, Unfinished, Which, processes,
};
use devs_core::random::rand_distr::Uniform;
use devs_core::random::{Sampler, Streams};
use serde::{Deserialize, Serialize};

/// The steps after which the harbour is saved.
pub(crate) const STEPS: [usize; 4] = [0, 61, 150, 333];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Harbour<T: Time> {
    berths: Resource<T>,
    tugs: Vec<Resource<T>>,
    yard: Store<u32>,
    fuel: Level,
    times: Sampler<Uniform<u8>>,
    tide: u32,
    tides: EventList<u32, T>,
    last_tide: Option<EventKey>,
    last_cut: Option<Unfinished<T>>,
    last_race: Option<Which<u32, ()>>,
    last_ship: Option<ProcessId>,
    reasons: Vec<Reason>,
}

const PREEMPTIONS: [Preemption; 4] =
    [Preemption::Resume, Preemption::Restart, Preemption::Interrupt, Preemption::Cancel];

#[processes]
#[time(T)]
#[inputs(order: u32)]
#[outputs(ordered: u32)]
impl<T: Time> Harbour<T> {
    fn time(&mut self) -> T {
        T::from_f64(self.times.draw().into())
    }

    #[initial]
    async fn sea(&mut self) {
        for number in 0_u32.. {
            let ship = start(self.ship(number));
            self.last_ship = Some(ship);
            if join(ship).within(2).await.is_err() && number % 7 == 0 {
                _ = interrupt(ship);
            }
        }
    }

    async fn ship(&mut self, number: u32) {
        let (arrived, draught, flag, is_odd, debt) = (now(), 0.5_f32, 'f', number % 2 == 1, -1_i8);
        let tug = number as usize % 2;
        let seized = seize(self.berths)
            .and(self.tugs[tug], tug + 1)
            .priority(number % 3)
            .preempt_if(number.is_multiple_of(5))
            .if_preempted(PREEMPTIONS[number as usize % 4])
            .within(20)
            .interruptible()
            .await;
        if let Err(cut) = seized {
            return self.reasons.push(cut.reason());
        }
        self.last_cut = self.unload(number).await.err();
        assert!(
            now() >= arrived && draught > 0.0 && flag == 'f' && is_odd == (tug == 1) && debt < 0
        );
    }

    async fn unload(&mut self, number: u32) -> Result<(), Unfinished<T>> {
        let crates: Vec<u32> = vec![number, number + 1];
        for item in crates {
            hold(self.time()).interruptible().await?;
            _ = put(self.yard, item).interruptible().await;
        }
        get(self.fuel, f64::from(number % 3)).interruptible().await
    }

    #[initial]
    async fn lorry(&mut self) {
        loop {
            let wanted = receive(order).await;
            self.last_race =
                Some(first(get(self.yard).matching(|item| item % 2 == wanted % 2), after(4)).await);
            hold(self.time()).await;
        }
    }

    #[initial]
    async fn moon(&mut self) {
        loop {
            for tide in 1..=3 {
                self.tide = tide;
                self.last_tide = Some(self.tides.schedule(now(), tide));
                send(ordered(tide));
                hold(self.time()).await;
            }
            self.tides = EventList::new();
        }
    }

    #[initial]
    async fn barge(&mut self) {
        loop {
            until(self.tide == 3).await;
            break_down(self.berths, 1);
            hold(3).await;
            repair(self.berths, 1);
            _ = put(self.fuel, 3.0).within(5).await;
        }
    }
}

coupled! {
    /// Two harbours that order from each other.
    #[time(T)]
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub(crate) struct Coast<T: Time> { harbours: Vec<Processes<Harbour<T>>> }
    couplings { harbours[k].ordered -> harbours[1 - k].order; }
}

pub(crate) fn coast<T: Time>() -> Coast<T> {
    let shift = T::from_f64(11.0);
    let harbour = |(replication, shift_end)| Harbour {
        berths: Resource::roster([(shift, 3), (shift, 2)]).at_shift_end(shift_end),
        tugs: vec![Resource::new(2), Resource::new(4)],
        yard: Store::new(3),
        fuel: Level::new(4.0).starting_with(1.0),
        times: Sampler::new(
            Uniform::new(1, 5).unwrap(),
            Streams::new(1, replication).named("times"),
        ),
        tide: 0,
        tides: EventList::new(),
        last_tide: None,
        last_cut: None,
        last_race: None,
        last_ship: None,
        reasons: Vec::new(),
    };
    Coast {
        harbours: [(0, ShiftEnd::Overtime), (1, ShiftEnd::Preempt)]
            .map(harbour)
            .map(Processes::new)
            .into(),
    }
}
