//! Without a prelude, through another path, and inside `macro_rules!`.

use devs_core::{Atomic, Simulator};

pub(crate) use devs_core as renamed;

#[no_implicit_prelude]
#[allow(dead_code, nonstandard_style)]
mod hostile {
    use super::renamed;

    // Whatever generated code might take for granted means something else here.
    struct Option;
    struct Result;
    struct Ok;
    struct Some;
    struct None;
    struct usize;
    struct bool;
    struct f64;
    struct str;
    struct Model;
    struct Port;
    mod core {}
    mod devs_core {}
    const f: u8 = 0;

    #[renamed::atomic(crate = renamed)]
    #[inputs(input: u32, batch: u32)]
    #[outputs(out: u32)]
    #[confluent(external_first)]
    #[derive(::core::fmt::Debug)]
    pub(crate) enum Echo {
        #[initial]
        #[external(input(x) => Loud { y: x }, batch(0) => continue, batch[_] => Quiet)]
        Quiet,
        #[ta(1.5)]
        #[output(out(*y) for _ in 0..2)]
        #[internal(move if y > 0 { Quiet } else { Loud { y } })]
        Loud { y: u32 },
    }

    renamed::coupled! {
        crate = renamed;
        #[inputs(input: u32)]
        #[outputs(out: u32)]
        #[derive(::core::fmt::Debug, ::core::default::Default)]
        pub(crate) struct Canyon { near: Echo, far: [Echo; 2] }
        couplings {
            self.input -> near.input;
            near.out -> far[..].input;
            near.out(message) -> far[k].batch(message) for k in 0..0;
            far[sender].out(parts) -> self.out(parts + 1) if sender == 1;
        }
        select(|imminent| imminent.first())
    }
}

#[test]
fn without_a_prelude_and_with_the_crate_renamed() {
    let mut sim = Simulator::parallel(hostile::Canyon::default()).unwrap();
    sim.inject(|x| x.input.send(4)).unwrap();
    sim.run().unwrap();
    assert_eq!((sim.now(), Vec::from_iter(&sim.outputs().out)), (3.0, vec![&5, &5]));
}

macro_rules! delay {
    ($name:ident, $port:ident: $message:ty, $ta:expr, $pattern:pat => $held:expr) => {
        #[$crate::guest::hygiene::renamed::atomic(crate = $crate::guest::hygiene::renamed)]
        #[inputs($port: $message)]
        #[outputs(out: ($message, f64))]
        #[derive(Debug)]
        enum $name {
            #[initial]
            #[external($port($pattern) => Busy { held: $held })]
            Idle,
            #[ta($ta)]
            #[output(out((*held, clock.now() + Atomic::ta(self))))]
            #[internal(Idle)]
            Busy { held: $message },
        }
    };
}

macro_rules! line {
    ($name:ident { $first:ident: $ty:ty, $rest:ident: $many:ty }, $z:pat => $translated:expr) => {
        devs_core::coupled! {
            #[inputs(input: u32)]
            #[outputs(out: (u32, f64))]
            #[derive(Debug, Default)]
            struct $name { $first: $ty, $rest: $many }
            couplings {
                self.input -> $first.job;
                $first.out($z) -> $rest[self.$rest.len() - 1].job($translated);
                $rest[_].out -> self.out;
            }
            select { $rest, $first }
        }
    };
}

#[test]
fn inside_macro_rules_and_a_function_body() {
    delay!(Delay, job: u32, 2, n => n + 1);
    line!(Line { head: Delay, tail: [Delay; 2] }, (n, _) => n * 10);
    let mut sim = Simulator::classic(Line::default()).unwrap();
    sim.inject(|x| x.input.send(1)).unwrap();
    sim.run().unwrap();
    assert_eq!(Vec::from_iter(&sim.outputs().out), [&(21, 6.0)]);
}

#[test]
fn with_rules_that_come_from_the_caller_of_a_macro() {
    macro_rules! one_state {
        ($(#[$rule:meta])* $variant:ident { $field:ident }) => {
            #[devs_core::atomic]
            #[derive(Debug)]
            enum Stamp {
                $(#[$rule])*
                $variant { $field: f64 },
            }
        };
    }
    one_state! {
        #[ta(gap)]
        #[internal(Ticking { gap: *gap + clock.now() })]
        Ticking { gap }
    }
    let mut sim = Simulator::classic(Stamp::Ticking { gap: 1.0 }).unwrap();
    sim.step().unwrap();
    assert_eq!(sim.next_time(), 3.0);
}
