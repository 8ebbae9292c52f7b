//! A room, whose heater is switched by a discrete controller. Time is in minutes.

use std::f64::consts::TAU;

use devs_core::continuous::{
    Integrator, Method, PeriodicSampler, Quantum, Signal, Threshold, equations,
};
use devs_core::prelude::*;
use serde::{Deserialize, Serialize};

equations! {
    /// The air outside, which is coldest at midnight.
    #[outputs(temperature: Signal)]
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub struct Weather;

    signal temperature = 8.0 - 5.0 * (TAU * time / 1440.0).cos();
}

equations! {
    /// A room that loses heat to the outside.
    #[inputs(outside: Signal, heat: bool)]
    #[outputs(temperature: Signal)]
    #[derive(Clone, Debug, Default, Serialize, Deserialize)]
    pub struct Room {
        is_heated: bool,
    }

    /// In degrees Celsius.
    var air = 15.0;

    let loss = (air - outside) / 120.0;
    der(air) = if self.is_heated { 0.3 - loss } else { -loss };
    signal temperature = air;

    on heat(is_on) {
        self.is_heated = is_on;
    }
}

/// Heats while the room is cold, but lets the burner rest for half an hour in between.
#[atomic]
#[inputs(warm: bool)]
#[outputs(heat: bool)]
#[derive(Clone, Debug, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Controller {
    #[initial]
    #[external(warm(false) => Lighting)]
    Idle,

    #[ta(0)]
    #[output(heat(true))]
    #[internal(Heating)]
    Lighting,

    #[external(warm(true) => Stopping)]
    Heating,

    #[ta(0)]
    #[output(heat(false))]
    #[internal(Resting { is_wanted: false })]
    Stopping,

    #[ta(30)]
    #[internal(if *is_wanted { Lighting } else { Idle })]
    #[external(warm(is_warm) => { *is_wanted = !is_warm; continue })]
    Resting { is_wanted: bool },
}

/// Keeps each sample with its time.
#[atomic]
#[inputs(sample: f64)]
#[derive(Clone, Debug, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Logbook {
    #[external(sample(value) => { _0.push((clock.now(), value)); continue })]
    Samples(Vec<(f64, f64)>),
}

coupled! {
    /// The room in its weather, held between 19 and 21 degrees as far as the burner allows.
    #[derive(Clone, Debug, Serialize, Deserialize)]
    pub struct House {
        weather: Integrator<Weather>,
        /// The plant.
        pub room: Integrator<Room>,
        sensor: Threshold,
        controller: Controller,
        sampler: PeriodicSampler,
        /// The temperature at every full hour.
        pub logbook: Logbook,
    }

    couplings {
        weather.temperature -> room.outside;
        room.temperature -> sensor.signal;
        sensor.above -> controller.warm;
        controller.heat -> room.heat;
        room.temperature -> sampler.signal;
        sampler.out -> logbook.sample;
    }
}

impl House {
    /// A cold house at midnight.
    pub fn new(method: Method, quantum: Quantum) -> Self {
        Self {
            weather: Integrator::new(Weather, method, quantum),
            room: Integrator::new(Room::default(), method, quantum),
            sensor: Threshold::new(19.0, 21.0),
            controller: Controller::Idle,
            sampler: PeriodicSampler::new(60.0),
            logbook: Logbook::Samples(Vec::new()),
        }
    }
}
