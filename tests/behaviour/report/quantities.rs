//! Each way to name a quantity, as CSV and as VCD.

use devs_core::blocks::{Job, Source, Station};
use devs_core::export::{QuantityTracer, VcdTracer};
use devs_core::prelude::*;
use devs_core::process::{Processes, Resource, processes};
use devs_core::random::{Fixed, Streams};
use devs_core::trace::{Event, EventKind, Quantities, TraceError, Tracer};

#[atomic]
#[quantities(is_full = matches!(self, Self::Full))]
#[derive(Clone, Debug)]
enum Bucket {
    #[ta(1)]
    #[internal(if *litres < 2 { Filling { litres: *litres + 1 } } else { Full })]
    #[quantities(litres = litres)]
    Filling {
        litres: u8,
    },
    Full,
}

coupled! {
    #[quantities(full = self.buckets.iter().filter(|bucket| matches!(bucket, Bucket::Full)).count())]
    #[derive(Debug)]
    struct Yard { buckets: Vec<Bucket> }
}

fn csv(model: impl Model<Time = f64>, until: f64) -> String {
    let mut bytes = Vec::new();
    Simulator::parallel(model)
        .unwrap()
        .trace(QuantityTracer::new(&mut bytes))
        .run_until(until)
        .unwrap();
    String::from_utf8(bytes).unwrap().strip_prefix("time,model,quantity,value\n").unwrap().into()
}

#[test]
fn an_enum_a_variant_and_a_coupled_model_give_a_row_for_each_change() {
    let rows = "0.0,yard,full,0.0\n0.0,yard.buckets[0],is_full,0.0\n0.0,yard.buckets[0],litres,1.0\n1.0,yard.buckets[0],litres,2.0\n\
                2.0,yard.buckets[0],is_full,1.0\n2.0,yard.buckets[0],litres,\n2.0,yard,full,1.0\n";
    assert_eq!(csv(Yard { buckets: vec![Bucket::Filling { litres: 1 }] }, 5.0), rows);
}

#[test]
fn a_model_written_by_hand_computes_its_names_and_a_tracer_of_ones_own_reads_them() {
    #[atomic]
    #[derive(Debug)]
    struct Shelves([u32; 2]);

    impl Atomic for Shelves {
        fn quantities(model: &Self, quantities: &mut Quantities<'_>) {
            model
                .0
                .iter()
                .enumerate()
                .for_each(|(shelf, count)| quantities.add(format_args!("=shelf {shelf}"), count));
        }
    }

    struct Sum(f64);

    impl Tracer for Sum {
        fn event(&mut self, event: &Event<'_>) -> Result<(), TraceError> {
            if let EventKind::Initial { state, .. } = event.kind {
                state.for_each_quantity(|_, value| self.0 += value);
            }
            Ok(())
        }
    }

    assert_eq!(csv(Shelves([3, 4]), 1.0), "0.0,shelves,'=shelf 0,3.0\n0.0,shelves,'=shelf 1,4.0\n");
    let mut sim = Simulator::parallel(Shelves([3, 4])).unwrap().trace(Sum(0.0));
    sim.run().unwrap();
    assert_eq!(sim.tracer().0, 7.0);
}

#[test]
fn a_station_brings_its_line_and_its_servers() {
    coupled! {
        #[derive(Debug)]
        struct Shop { door: Source<Job, Fixed>, till: Station<Job, Fixed> }
        couplings { door.out -> till.job; }
    }
    let stream = || Streams::new(1, 0).named("unused");
    let shop = Shop {
        door: Source::new(Fixed(1.0), stream()),
        till: Station::new(1, Fixed(10.0), stream()),
    };
    let rows = "0.0,shop.till,waiting,0.0\n0.0,shop.till,busy,0.0\n1.0,shop.till,busy,1.0\n2.0,shop.till,waiting,1.0\n";
    assert_eq!(csv(shop, 2.5), rows);
}

#[test]
fn processes_bring_their_resources_beside_their_own() {
    #[derive(Debug)]
    struct Office {
        desk: Resource,
        served: u32,
    }

    #[processes]
    #[quantities(served = self.served)]
    impl Office {
        #[initial]
        async fn clerk(&mut self) {
            seize(self.desk).await;
            hold(2.0).await;
            self.served += 1;
        }
    }

    let rows = csv(Processes::new(Office { desk: Resource::new(1), served: 0 }), 5.0);
    assert!(
        rows.ends_with(
            "0.0,office,desk.busy,1.0\n2.0,office,served,1.0\n2.0,office,desk.busy,0.0\n"
        ),
        "{rows}"
    );
}

#[test]
fn a_dump_has_real_signals_only_if_asked() {
    let dump = |with: fn(VcdTracer<&mut Vec<u8>>) -> VcdTracer<&mut Vec<u8>>| {
        let mut bytes = Vec::new();
        Simulator::parallel(Bucket::Filling { litres: 1 })
            .unwrap()
            .trace(with(VcdTracer::new(&mut bytes)))
            .run()
            .unwrap();
        String::from_utf8(bytes).unwrap()
    };
    assert!(!dump(|tracer| tracer).contains("q_"));
    let dump = dump(|tracer| tracer.with_quantities());
    let code = dump
        .lines()
        .find_map(|line| line.strip_prefix("$var real 64 ")?.strip_suffix(" q_litres $end"))
        .unwrap();
    let (_, later) = dump.split_once("#1000000000\n").unwrap();
    assert!(later.contains(&format!("r2 {code}\n")), "{dump}");
}
