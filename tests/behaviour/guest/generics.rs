//! With lifetimes, const parameters, defaults and where clauses.

use std::fmt::Debug;

use devs_core::prelude::*;

#[derive(Debug)]
struct Reader<'a, I, const BATCH: usize = 2> {
    items: I,
    state: Reading<'a, BATCH>,
}

#[atomic(impl<'a, I, const BATCH: usize> Reader<'a, I, BATCH> where I: Iterator<Item = &'a str> + Debug)]
#[outputs(#[reserve(BATCH)] word: I::Item, batch: [Option<&'a str>; BATCH])]
#[derive(Debug)]
enum Reading<'a, const BATCH: usize> {
    #[ta(1)]
    #[output(word(word) for &word in words.iter().flatten(), batch(*words))]
    #[internal(Holding { words: std::array::from_fn(|_| self.items.next()) })]
    Holding { words: [Option<&'a str>; BATCH] },
}

#[atomic]
#[inputs(item: &'a T)]
#[derive(Debug)]
enum Keeper<'a, T = str>
where
    T: Debug + ?Sized,
{
    #[external(item(item) => { _0.push(item); continue })]
    Keeping(Vec<&'a T>),
}

coupled! {
    #[derive(Debug)]
    struct Library<'a, I, const BATCH: usize = 2>
    where
        I: Iterator<Item = &'a str> + Debug,
    {
        reader: Reader<'a, I, BATCH>,
        keeper: Keeper<'a>,
        #[param]
        banned: &'a str,
    }
    couplings { reader.word(word) -> keeper.item if word != self.banned; }
}

#[test]
fn models_can_borrow() {
    let text = String::from("to be or not to be");
    let reader = Reader { items: text.split(' '), state: Reading::Holding { words: [None; 2] } };
    let library = Library { reader, keeper: Keeper::Keeping(Vec::new()), banned: &text[..2] };
    let mut sim = Simulator::parallel(library).unwrap();
    sim.run_until(3.0).unwrap();
    let Keeper::Keeping(kept) = sim.into_model().keeper;
    assert_eq!(kept, ["be", "or", "not"]);
}

#[test]
fn a_coupled_model_can_leave_its_time_base_open() {
    use crate::support::{Ticker, ticker};
    coupled! {
        #[time(T)]
        #[derive(Debug)]
        struct Pair<T: Time> { first: Ticker<T>, second: Ticker<T> }
        couplings { first.out -> second.input; }
    }
    fn heard<T: Time>(period: T, until: T) -> u32 {
        let pair = Pair { first: ticker(period), second: ticker(T::INFINITY) };
        let mut sim = Simulator::classic(pair).unwrap();
        sim.run_until(until).unwrap();
        sim.model().second.heard
    }
    assert_eq!((heard(0.5, 2.0), heard(Ticks(2), Ticks(7))), (4, 3));
}
