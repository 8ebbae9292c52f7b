//! Valid input, changed token by token, always gives an expansion or a located error.

use proc_macro2::{Delimiter, Group, LineColumn, TokenStream, TokenTree};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::shared::tokens::leaves;
use crate::{atomic, coupled, equations, process};

// The first line is empty, and a token without a place claims to lie on it.
const ATOMIC: &str = "
    (impl<'a, J: Clone, const N: usize> Server<'a, J, N> where J: Debug, crate = ::devs)
    #[inputs(#[reserve(N)] job: J, r#in: &'a str)]
    #[outputs(done: J::Item)]
    #[time(Ticks)]
    #[external(r#in[bag] if bag.len() > 1 => Idle)]
    #[confluent(with = Self::tie)]
    #[statistics(waits, length)]
    pub enum Phase<J> {
        #[initial(elapsed = 0.5)]
        #[external(job(job @ Some(_)) => Busy { job }, job => continue)]
        Idle,
        #[ta(job.work)]
        #[output(done(job.clone()) for _ in 0..2 if let Some(k) = clock.now())]
        #[internal(move match self.pop() { Some(job) => Phase::Busy { job }, None => Rest(1) })]
        #[external(job(next) => { 'a: loop { break 'a } self.push(next); continue })]
        Busy { job: J },
        #[ta(2)] #[internal(if *_0 > 1 { Idle } else { panic!() })]
        Rest(u8),
        #[failure(\"{why} {}\", self.len())]
        Broken { why: u8 },
    }";

const COUPLED: &str = "
    crate = ::devs;
    #[inputs(tick: ())]
    #[outputs(done: J)]
    pub struct Farm<J, const N: usize> where J: Clone {
        queue: Queue, workers: [Option<Worker>; N], rest: Option<Box<Self>>, temps: Pool<Worker>, #[param] edges: Vec<u8>,
    }
    couplings {
        self.tick -> workers[..].tick;
        queue.assign((k, job)) -> workers[k].job(job) if k < self.workers.len();
        workers[i].out(v) -> workers[j].input for &(j, w) in &self.edges[i];
        workers[_].done(None | Some(0)) -> _;
        rest.done -> self.done;
    self.tick -> temps[..].tick;
}
structure {
    queue.hire(Some(n)) if self.temps.len() < 9 for _ in 0..n => { self.temps.insert(new()); }
    temps[k].done => self.temps.remove(k);
    }";

const PROCESSES: &str = "
    (crate = ::devs)
    #[inputs(job: J, stop: ())] #[outputs(done: J)] #[time(T)] #[statistics(stays)]
    impl<J: Clone, T: Time> Shop<J, T> {
        #[initial]
        async fn door(&mut self) {
            let route: Vec<u8> = vec![1; now()];
            'day: for stop in route {
                while let Which::First(k) = first(get(self.bins[stop].left).matching(|k| k > 1), receive(stop)).await {
                    let Ok(n) = self.steps(k).await else { continue 'day };
                    if n > 1 && until(self.open).within(2).await.is_ok() { break } else { cancel(me()); }
                }
            }
        }
        #[on(job)]
        async fn work(&mut self, (job, n): (J, u8)) {
            seize(self.lathe, 2).and(self.crew).priority(n).preempt().if_preempted(Preemption::Restart).await;
            let left;
            match hold(1.5).interruptible().await { Ok(()) => left = 0, Err(_) if n > 0 => { join(me()).await; return } }
            release(self.lathe);
            start(self.door());
            send(done(job));
        }
        async fn steps(&mut self, mut k: u8) -> Result<u8, E> {
            for _ in 0..=k { put(self.tank, 2.0).within(1).await?; k += 1 }
            loop { break Ok(k + get(self.shelf).await) }
        }
    }";

const EQUATIONS: &str = "
    crate = ::devs;
    #[inputs(inflow: Signal, set: (usize, f64))] #[outputs(level: Signal, full: usize)]
    pub struct Tanks<L: Law> { n: usize, law: L }
    var total = 0.0;
    var v[i] = i as f64 for i in 0..self.n;
    let mean = (0..self.n).map(|j| v[j]).sum::<Real>() / 2.0;
    der(total) = match self.n { 0 => 0.0, _ => { mean + time } };
    der(v[i]) = if i == 0 { inflow } else { v[i - 1] - v[i] };
    signal level = mean;
    #[output(full(i) if total > 1.0)]
    when v[i] > 1.0 for i in 0..self.n { v[i] = 0.0; total += mean; self.law.note(time); }
    on set((k, to)) { v[k] = to }";

const SELECTS: [&str; 2] =
    ["select { rest, workers, temps, queue }", "select(|imminent| imminent.last())"];

const STRANGERS: &str = "_ self Self continue return move if for in - -1 1e999 99999999999999999999 \
    'a r#fn crate :: . .. , ; => -> # ! ? & | = < > \"{\" {} () [] (a, b) #[cfg(x)] #[cfg] #[cfg_attr(x)]";

#[derive(Clone, Debug)]
enum Change {
    Delete,
    Repeat,
    Swap,
    Unwrap,
    /// With a token from elsewhere in the input, or a stranger.
    Replace(Index),
    Insert(Index),
    /// A name becomes another from the input.
    Rename(Index),
}

fn changes() -> impl Strategy<Value = Vec<(Index, Change)>> {
    let change = prop_oneof![
        Just(Change::Delete),
        Just(Change::Repeat),
        Just(Change::Swap),
        Just(Change::Unwrap),
        any::<Index>().prop_map(Change::Replace),
        any::<Index>().prop_map(Change::Insert),
    ];
    prop::collection::vec((any::<Index>(), change), 1..4)
}

/// Rust's own syntax is all through a process, and seldom outlasts a change but that of a name.
fn gentle_changes() -> impl Strategy<Value = Vec<(Index, Change)>> {
    let renaming = (any::<Index>(), any::<Index>().prop_map(Change::Rename));
    let one = changes().prop_map(|all| all[..1].to_vec());
    prop_oneof![one, prop::collection::vec(renaming, 2..6)]
}

fn is_name(token: &TokenTree) -> bool {
    syn::parse2::<syn::Ident>(token.clone().into()).is_ok()
}

fn count(tokens: TokenStream) -> usize {
    let within =
        |token| if let TokenTree::Group(group) = token { count(group.stream()) } else { 0 };
    tokens.into_iter().map(|token| 1 + within(token)).sum()
}

/// Applies `change` to the token that `skip` counts down to, with groups before their contents.
fn apply(
    tokens: TokenStream,
    skip: &mut isize,
    change: &Change,
    pool: &[TokenTree],
) -> TokenStream {
    let mut changed = Vec::new();
    for token in tokens {
        *skip -= 1;
        match (*skip == -1, change, token) {
            (false, _, TokenTree::Group(group)) => {
                let inner = apply(group.stream(), skip, change, pool);
                changed.push(Group::new(group.delimiter(), inner).into());
            }
            (true, Change::Unwrap, TokenTree::Group(group)) => changed.extend(group.stream()),
            (true, Change::Delete | Change::Unwrap, _) => {}
            (true, Change::Repeat, token) => changed.extend([token.clone(), token]),
            (true, Change::Swap, token) => changed.insert(changed.len().saturating_sub(1), token),
            (true, Change::Replace(other), _) => changed.push(other.get(pool).clone()),
            (true, Change::Insert(other), token) => {
                changed.extend([other.get(pool).clone(), token])
            }
            (true, Change::Rename(other), token) if is_name(&token) => {
                let names = pool.iter().filter(|token| is_name(token));
                changed.push((*other.get(&names.collect::<Vec<_>>())).clone());
            }
            (false, _, token) | (true, Change::Rename(_), token) => changed.push(token),
        }
    }
    changed.into_iter().collect()
}

/// The changed input, read afresh so that every token has a place. `None` if it does not lex.
fn mutate(source: &str, changes: &[(Index, Change)]) -> Option<TokenStream> {
    let mut tokens: TokenStream = source.parse().ok()?;
    let mut pool = leaves(&tokens);
    pool.extend(STRANGERS.parse::<TokenStream>().ok()?);
    for (place, change) in changes {
        let skip = &mut (place.index(count(tokens.clone()).max(1)) as isize);
        tokens = apply(tokens, skip, change, &pool);
    }
    format!("\n{tokens}").parse().ok()
}

/// Where the errors of an expansion are. Panics unless it is a list of items.
fn errors(expansion: TokenStream) -> Vec<LineColumn> {
    let file: syn::File =
        syn::parse2(expansion.clone()).unwrap_or_else(|error| panic!("{error}: {expansion}"));
    let errors = file.items.iter().filter_map(|item| match item {
        syn::Item::Macro(call) => call.mac.path.segments.last(),
        _ => None,
    });
    errors
        .filter(|name| name.ident == "compile_error")
        .map(|name| name.ident.span().start())
        .collect()
}

/// The arguments of the attribute stand in parentheses before the item.
fn expand_attribute(
    input: TokenStream,
    expand: fn(TokenStream, TokenStream) -> TokenStream,
) -> Option<TokenStream> {
    let mut tokens = input.into_iter();
    let TokenTree::Group(arguments) = tokens.next()? else { return None };
    let item: TokenStream = tokens.collect();
    // The compiler parses the item before it calls an attribute macro.
    let is_called = arguments.delimiter() == Delimiter::Parenthesis
        && syn::parse2::<syn::Item>(item.clone()).is_ok();
    is_called.then(|| expand(arguments.stream(), item))
}

#[test]
fn the_inputs_are_valid() {
    assert_eq!(errors(expand_attribute(ATOMIC.parse().unwrap(), atomic::expand).unwrap()), []);
    assert_eq!(errors(expand_attribute(PROCESSES.parse().unwrap(), process::expand).unwrap()), []);
    assert_eq!(errors(equations::expand(EQUATIONS.parse().unwrap())), []);
    for select in SELECTS {
        assert_eq!(errors(coupled::expand(format!("{COUPLED} {select}").parse().unwrap())), []);
    }
}

/// Counts only mutants that reach a macro, and fails if fewer than one in four does.
fn config() -> ProptestConfig {
    let usual = ProptestConfig::default();
    ProptestConfig {
        max_global_rejects: 3 * usual.cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..usual
    }
}

fn unusable() -> TestCaseError {
    TestCaseError::reject("the compiler would not call the macro")
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn atomic_expands_or_locates_an_error(changes in changes()) {
        let input = mutate(ATOMIC, &changes).ok_or_else(unusable)?;
        let expansion = expand_attribute(input, atomic::expand).ok_or_else(unusable)?;
        prop_assert!(errors(expansion.clone()).iter().all(|place| place.line > 1), "{expansion}");
    }

    #[test]
    fn processes_expand_or_locate_an_error(changes in gentle_changes()) {
        let input = mutate(PROCESSES, &changes).ok_or_else(unusable)?;
        prop_assume!(Some(input.to_string()) != mutate(PROCESSES, &[]).map(|same| same.to_string()));
        let expansion = expand_attribute(input.clone(), process::expand).ok_or_else(unusable)?;
        prop_assert!(errors(expansion).iter().all(|place| place.line > 1), "{input}");
    }

    #[test]
    fn equations_expand_or_locate_an_error(changes in changes()) {
        let input = mutate(EQUATIONS, &changes).ok_or_else(unusable)?;
        let expansion = equations::expand(input.clone());
        prop_assert!(errors(expansion).iter().all(|place| place.line > 1), "{input}");
    }

    #[test]
    fn coupled_expands_or_locates_an_error(changes in changes(), select in 0..SELECTS.len()) {
        let source = format!("{COUPLED} {}", SELECTS[select]);
        let input = mutate(&source, &changes).ok_or_else(unusable)?;
        let expansion = coupled::expand(input.clone());
        prop_assert!(errors(expansion).iter().all(|place| place.line > 1), "{input}");
    }
}
