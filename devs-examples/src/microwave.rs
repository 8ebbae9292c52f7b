//! Teaches statecharts: nested states, history and orthogonal regions, in a microwave oven.
//!
//! ```text
//! Door region          | Cooker region
//!                      |   Operable (with history)
//! Closed <--> Open     |     Idle --start--> Cooking --stop, or time is up--> Idle
//!                      |                       Heating <--> Resting
//!                      |   Operable --open--> Suspended --close--> its history
//! ```
//!
//! A state with others inside it is a rule that names them all: `in Heating | Resting`. History is a field that
//! keeps where the model was. Each region is a component, and an event goes to both in one step.

use devs_core::Classic;
use devs_core::explore::{Explorable, Explore, When};
use devs_core::prelude::*;

/// At half power the magnetron is on and off for this long in turn.
const PULSE: Ticks = Ticks(2);

/// How many pulses one press of the button gives.
const PULSES: u8 = 3;

/// The region of the door.
#[atomic]
#[time(Ticks)]
#[inputs(open: (), close: ())]
#[derive(Clone, Debug, Explorable)]
enum Door {
    #[external(open => Open)]
    Closed,
    #[external(close => Closed)]
    Open,
}

/// The region of the magnetron and its timer. `pulses` are those still to come.
#[atomic]
#[time(Ticks)]
#[inputs(open: (), close: (), start: (), stop: ())]
#[outputs(ping: ())]
// Cooking
#[external(in Heating | Resting: stop => Idle)]
// Operable
#[external(in Idle | Heating | Resting: open => Suspended { history: self.paused(clock.remaining()) })]
#[derive(Clone, Debug, Explorable)]
enum Cooker {
    #[external(start => Heating { left: PULSE, pulses: PULSES - 1 })]
    Idle,

    #[ta(left)]
    #[output(ping(()) if *pulses == 0)]
    #[internal(if *pulses == 0 { Idle } else { Resting { left: PULSE, pulses: *pulses } })]
    Heating { left: Ticks, pulses: u8 },

    #[ta(left)]
    #[internal(Heating { left: PULSE, pulses: *pulses - 1 })]
    Resting { left: Ticks, pulses: u8 },

    #[external(close => Cooker::clone(history))]
    #[external(stop => Suspended { history: Box::new(Idle) })]
    Suspended { history: Box<Cooker> },
}

impl Cooker {
    /// The deep history: this state, with the time that is left of it.
    fn paused(&self, left: Ticks) -> Box<Self> {
        Box::new(match *self {
            Self::Heating { pulses, .. } => Self::Heating { left, pulses },
            Self::Resting { pulses, .. } => Self::Resting { left, pulses },
            _ => self.clone(),
        })
    }
}

coupled! {
    /// An oven of two orthogonal regions.
    #[time(Ticks)]
    #[inputs(open: (), close: (), start: (), stop: ())]
    #[outputs(ping: ())]
    #[derive(Clone, Debug, Explorable)]
    pub struct Oven { door: Door, cooker: Cooker }
    couplings {
        self.open -> door.open;
        self.open -> cooker.open;
        self.close -> door.close;
        self.close -> cooker.close;
        self.start -> cooker.start;
        self.stop -> cooker.stop;
        cooker.ping -> self.ping;
    }
}

impl Default for Oven {
    fn default() -> Self {
        Self { door: Door::Closed, cooker: Cooker::Idle }
    }
}

impl Oven {
    /// Whether the magnetron is on.
    pub fn is_heating(&self) -> bool {
        matches!(self.cooker, Cooker::Heating { .. })
    }

    /// Whether the door is open.
    pub fn is_open(&self) -> bool {
        matches!(self.door, Door::Open)
    }

    /// What the oven must do, for a cook who may do anything at any tick.
    pub fn requirements(self) -> Explore<'static, Self, Classic> {
        Explore::classic(self)
            .input("open", When::anytime(), |x| x.open.send(()))
            .input("close", When::anytime(), |x| x.close.send(()))
            .input("start", When::anytime(), |x| x.start.send(()))
            .input("stop", When::anytime(), |x| x.stop.send(()))
            .always("never heats with its door open", |oven| !(oven.is_heating() && oven.is_open()))
            .reachable("heats", Self::is_heating)
            .responds("pauses in time", Self::is_heating, |oven| !oven.is_heating(), PULSE)
            .no_deadlock()
    }
}
