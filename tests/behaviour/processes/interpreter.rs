//! Runs the random programs step by step, in the order that the manual gives. It shares no code with
//! devs-core: a process is a real future, which a loop polls.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use super::programs::{NAMES, Step, Test, Value};

/// Who, when, and the values of the variables.
pub(super) type Log = Vec<(usize, i64, [u32; NAMES])>;

#[derive(Default)]
struct World {
    now: i64,
    log: Log,
    fuel: u32,
    free: u32,
    held: Vec<u32>,
    waits_begun: u64,
    /// The time, whether it is a time limit, the wait's number, and the process.
    timers: BTreeSet<(i64, bool, u64, usize)>,
    /// The priority, the wait's number, and the process.
    line: BTreeSet<(u32, u64, usize)>,
}

enum Jump {
    Break(usize),
    Continue(usize),
    Return(u32),
}

/// The variables in scope, by name, the innermost last.
#[derive(Default)]
struct Scope(Vec<(usize, u32)>);

impl Scope {
    fn variable(&mut self, name: usize) -> &mut u32 {
        &mut self.0.iter_mut().rev().find(|(known, _)| *known == name).unwrap().1
    }

    fn value(&mut self, Value { left, right, offset }: Value) -> u32 {
        (3 * *self.variable(left) + *self.variable(right) + offset) % 17
    }

    fn all(&mut self) -> [u32; NAMES] {
        std::array::from_fn(|name| *self.variable(name))
    }
}

#[derive(Clone, Copy)]
struct Process<'a> {
    who: usize,
    world: &'a RefCell<World>,
    programs: &'a [Vec<Step>],
}

/// Lets the others run.
async fn pause() {
    let mut has_paused = false;
    std::future::poll_fn(|_| {
        if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
}

impl Process<'_> {
    async fn main(self, program: usize, argument: u32) {
        let result = self.call(program, argument).await;
        self.log([result; NAMES]);
        let world = &mut *self.world.borrow_mut();
        world.free += world.held[self.who];
    }

    async fn call(self, program: usize, argument: u32) -> u32 {
        let mut scope = Scope(vec![(0, argument), (1, argument / 17), (2, 2)]);
        match self.steps(&self.programs[program], &mut scope).await {
            Err(Jump::Return(result)) => result,
            _ => scope.all().iter().sum(),
        }
    }

    async fn steps(self, steps: &[Step], scope: &mut Scope) -> Result<(), Jump> {
        for step in steps {
            Box::pin(self.step(step, scope)).await?;
        }
        Ok(())
    }

    /// Runs `steps` in a scope of their own, which begins with `bound`. Gives the value of `last` in it.
    async fn block(
        self,
        bound: Option<(usize, u32)>,
        steps: &[Step],
        last: Option<Value>,
        scope: &mut Scope,
    ) -> Result<u32, Jump> {
        let depth = scope.0.len();
        scope.0.extend(bound);
        let outcome =
            self.steps(steps, scope).await.map(|()| last.map_or(0, |last| scope.value(last)));
        scope.0.truncate(depth);
        outcome
    }

    /// Runs one round of a loop, and says whether the loop goes on.
    async fn round(
        self,
        bound: Option<(usize, u32)>,
        body: &[Step],
        scope: &mut Scope,
    ) -> Result<bool, Jump> {
        match self.block(bound, body, None, scope).await {
            Ok(_) | Err(Jump::Continue(0)) => Ok(true),
            Err(Jump::Break(0)) => Ok(false),
            Err(Jump::Break(loops)) => Err(Jump::Break(loops - 1)),
            Err(Jump::Continue(loops)) => Err(Jump::Continue(loops - 1)),
            Err(other) => Err(other),
        }
    }

    async fn step(self, step: &Step, scope: &mut Scope) -> Result<(), Jump> {
        match step {
            Step::Log => self.log(scope.all()),
            Step::Hold(time) => {
                self.set_timer(scope.value(*time), false);
                pause().await;
            }
            Step::Release => {
                let world = &mut *self.world.borrow_mut();
                let units = world.held[self.who].min(1);
                world.held[self.who] -= units;
                world.free += units;
            }
            Step::Let { name, value, .. } => {
                let value = scope.value(*value);
                scope.0.push((*name, value));
            }
            Step::LetBlock { name, body, value } => {
                let value = self.block(None, body, Some(*value), scope).await?;
                scope.0.push((*name, value));
            }
            Step::LetCall { name, program, argument } => {
                let value = self.call(*program, scope.value(*argument)).await;
                scope.0.push((*name, value));
            }
            Step::Assign { name, value } => *scope.variable(*name) = scope.value(*value),
            Step::If { test, then, otherwise } => {
                let branch = if self.test(test, scope).await { then } else { otherwise };
                self.block(None, branch, None, scope).await?;
            }
            Step::Match { value, name, arms: [zero, other] } => {
                match scope.value(*value) % 3 {
                    0 => self.block(None, zero, None, scope).await?,
                    rest => self.block(Some((*name, rest)), other, None, scope).await?,
                };
            }
            Step::For { name, rounds, is_inclusive, body } => {
                for round in 1..scope.value(*rounds) % 4 + u32::from(*is_inclusive) {
                    if !self.round(Some((*name, round)), body, scope).await? {
                        break;
                    }
                }
            }
            Step::While { test, body } => {
                while self.burn()
                    && self.test(test, scope).await
                    && self.round(None, body, scope).await?
                {}
            }
            Step::Loop(body) => while self.burn() && self.round(None, body, scope).await? {},
            Step::Break(loops) => return Err(Jump::Break(*loops)),
            Step::Continue(loops) => return Err(Jump::Continue(*loops)),
            Step::Return(value) => return Err(Jump::Return(scope.value(*value))),
        }
        Ok(())
    }

    async fn test(self, test: &Test, scope: &mut Scope) -> bool {
        match test {
            Test::IsEven(value) => scope.value(*value).is_multiple_of(2),
            Test::Seize { priority, patience } => {
                self.seize(scope.value(*priority) % 3, scope.value(*patience)).await
            }
            Test::Both(left, right) => {
                Box::pin(self.test(left, scope)).await && Box::pin(self.test(right, scope)).await
            }
            Test::Either(left, right) => {
                Box::pin(self.test(left, scope)).await || Box::pin(self.test(right, scope)).await
            }
        }
    }

    async fn seize(self, priority: u32, patience: u32) -> bool {
        let timer = self.set_timer(patience, true);
        let request = (priority, timer.2, self.who);
        let is_turn = |world: &World| world.free > 0 && world.line.first() == Some(&request);
        self.world.borrow_mut().line.insert(request);
        if !is_turn(&self.world.borrow()) {
            pause().await;
        }
        let world = &mut *self.world.borrow_mut();
        let is_served = world.timers.remove(&timer);
        world.line.remove(&request);
        world.free -= u32::from(is_served);
        world.held[self.who] += u32::from(is_served);
        is_served
    }

    fn set_timer(self, value: u32, is_limit: bool) -> (i64, bool, u64, usize) {
        let mut world = self.world.borrow_mut();
        world.waits_begun += 1;
        let timer = (world.now + i64::from(value % 4), is_limit, world.waits_begun, self.who);
        world.timers.insert(timer);
        timer
    }

    fn burn(self) -> bool {
        let mut world = self.world.borrow_mut();
        world.fuel = world.fuel.saturating_sub(1);
        world.fuel > 0
    }

    fn log(self, values: [u32; NAMES]) {
        let world = &mut *self.world.borrow_mut();
        world.log.push((self.who, world.now, values));
    }
}

/// The log of the processes that begin with these programs and arguments.
pub(super) fn interpret(
    programs: &[Vec<Step>],
    starts: &[(usize, u32)],
    units: u32,
    fuel: u32,
) -> Log {
    let world =
        RefCell::new(World { fuel, free: units, held: vec![0; starts.len()], ..World::default() });
    let mut processes: Vec<Pin<Box<_>>> = (0..)
        .zip(starts)
        .map(|(who, &(program, argument))| {
            Box::pin(Process { who, world: &world, programs }.main(program, argument))
        })
        .collect();
    let mut unstarted = 0..starts.len();
    while let Some(who) = unstarted.next().or_else(|| next(&mut world.borrow_mut())) {
        let _ = processes[who].as_mut().poll(&mut Context::from_waker(Waker::noop()));
    }
    drop(processes);
    world.into_inner().log
}

fn next(world: &mut World) -> Option<usize> {
    if let Some(&(.., who)) = world.line.first().filter(|_| world.free > 0) {
        return Some(who);
    }
    let (time, .., who) = world.timers.pop_first()?;
    world.now = time;
    Some(who)
}
