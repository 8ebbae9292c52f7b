//! xdevs-no-std 0.3. It has neither collections nor recursion, so it can express M/M/1 alone.

// Its macro calls the crate `xdevs`.
use ::xdevs_no_std as xdevs;
use xdevs::simulator::{Config, Simulator};

use super::Run;
use super::tally::{Tally, tallied};
use super::textbook::{Behaviour, Server, Sink, Source};
use crate::workload::Workload;

macro_rules! ported {
    ($name:ident, $behaviour:ident) => {
        xdevs::component!(
            ident = $name,
            input = { job<f64, 1> },
            output = { out<f64, 1> },
            state = ($behaviour, Tally),
        );

        impl xdevs::Atomic for $name {
            fn ta((behaviour, _): &Self::State) -> f64 {
                behaviour.ta()
            }

            fn lambda((behaviour, _): &Self::State, y: &mut Self::Output) {
                y.out.add_value(behaviour.output()).expect("one message fits");
            }

            fn delta_int((behaviour, tally): &mut Self::State) {
                behaviour.internal(tally);
            }

            fn delta_ext((behaviour, tally): &mut Self::State, elapsed: f64, x: &Self::Input) {
                tally.received += x.job.len() as u64;
                behaviour.external(elapsed, x.job.get_values(), tally);
            }
        }
    };
}

ported!(PortedSource, Source);
ported!(PortedServer, Server);
ported!(PortedSink, Sink);

xdevs::component!(
    ident = Mm1,
    components = { source: PortedSource, server: PortedServer, sink: PortedSink },
    couplings = { source.out -> server.job, server.out -> sink.job }
);

pub fn build(workload: Workload) -> Option<Box<dyn Run>> {
    let Workload::Mm1 { jobs } = workload else { return None };
    let mut sim = Simulator::new(Mm1::new(
        PortedSource::new((Source::new(jobs), Tally::default())),
        PortedServer::new((Server::new(), Tally::default())),
        PortedSink::new((Sink { now: 0.0 }, Tally::default())),
    ));
    Some(tallied(move || {
        sim.simulate_vt(&Config::new(0.0, f64::MAX, 1.0, None));
        Ok(())
    }))
}
