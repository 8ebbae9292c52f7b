//! Runs models with no allocator linked. A failed check ends it with status 1.

#![no_std]
#![no_main]

use core::ffi::{c_char, c_int};
use core::fmt::{self, Write};

use core::time::Duration;

use devs_core::prelude::*;
use devs_core::realtime::{Pacer, Signal, WallClock};
use devs_core::{Error, ErrorKind, Formalism};

#[atomic]
#[time(Ticks)]
#[outputs(ping: u8)]
#[derive(Debug)]
enum Beacon {
    #[ta(period)]
    #[output(ping(1) for _ in 0..*burst)]
    #[internal(On { period: *period, burst: *burst })]
    On { period: Ticks, burst: u8 },
}

#[atomic]
#[time(Ticks)]
#[inputs(#[reserve(3)] ping: u8)]
#[derive(Debug)]
enum Counter {
    #[external(ping(count) => Heard(*_0 + u32::from(count)))]
    Heard(u32),
}

coupled! {
    #[time(Ticks)]
    #[derive(Debug)]
    struct Field<const N: usize> { beacons: [Beacon; N], counter: Option<Counter> }
    couplings { beacons[_].ping -> counter.ping; }
}

#[allow(clippy::result_large_err, reason = "without an allocator an error holds its path inline")]
fn heard<const N: usize>(beacons: [Beacon; N], formalism: impl Formalism) -> Result<u32, Error> {
    let mut sim = Simulator::new(Field { beacons, counter: Some(Counter::Heard(0)) }, formalism)?;
    sim.run_until(Ticks(100))?;
    Ok(sim.into_model().counter.map_or(0, |Counter::Heard(count)| count))
}

fn beacon(period: usize, burst: u8) -> Beacon {
    Beacon::On { period: Ticks(period as i64), burst }
}

fn check() {
    // Each of the periods 31 to 50 fits into 100 twice, and 31, 32 and 33 fit three times.
    let spread = || core::array::from_fn::<_, 20, _>(|i| beacon(31 + i, 1));
    assert_eq!(heard(spread(), devs_core::Classic).unwrap(), 43);
    assert_eq!(heard(spread(), devs_core::Parallel).unwrap(), 43);

    assert_eq!(heard([(); 3].map(|()| beacon(50, 1)), devs_core::Parallel).unwrap(), 6);
    let full = heard([(); 4].map(|()| beacon(50, 1)), devs_core::Parallel).unwrap_err();
    assert_eq!(full.kind(), ErrorKind::PortFull);
    assert_starts(
        &full,
        "<field.counter> at time 50: port `ping` got 4 messages but has room for 3",
    );

    let full = heard([beacon(9, 1), beacon(7, 2)], devs_core::Classic).unwrap_err();
    assert_starts(&full, "<field.beacons[1]> at time 7: port `ping` got 2 messages");
}

/// A timer that jumps to each deadline.
struct Timer(Duration);

impl WallClock for Timer {
    type Inputs = BeaconInputs;

    fn now(&mut self) -> Duration {
        self.0
    }

    fn wait(&mut self, deadline: Option<Duration>) -> Option<(Duration, Signal<BeaconInputs>)> {
        self.0 = deadline?;
        None
    }
}

fn check_pacing() {
    let mut sim = Simulator::classic(beacon(250, 1)).unwrap();
    let mut pacer = Pacer::new(Timer(Duration::ZERO), 1000.0);
    pacer.run_until(&mut sim, Ticks(2000)).unwrap();
    assert_eq!((pacer.clock().0, pacer.lateness().steps), (Duration::from_secs(2), 8));
}

fn assert_starts(error: &Error, start: &str) {
    struct Unmatched<'a>(&'a str);
    impl Write for Unmatched<'_> {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            let (expected, rest) = self.0.split_at(piece.len().min(self.0.len()));
            self.0 = rest;
            if piece.starts_with(expected) { Ok(()) } else { Err(fmt::Error) }
        }
    }
    let mut unmatched = Unmatched(start);
    assert!(write!(unmatched, "{error}").is_ok() && unmatched.0.is_empty(), "{error}");
}

#[unsafe(no_mangle)]
extern "C" fn main(_: c_int, _: *const *const c_char) -> c_int {
    check();
    check_pacing();
    0
}

#[link(name = "c")]
unsafe extern "C" {
    safe fn exit(status: c_int) -> !;
    safe fn putchar(byte: c_int) -> c_int;
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    struct Console;
    impl Write for Console {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            text.bytes().for_each(|byte| _ = putchar(byte.into()));
            Ok(())
        }
    }
    _ = writeln!(Console, "{info}");
    exit(1)
}
