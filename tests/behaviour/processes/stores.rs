//! Stores, levels, conditions, and the first of several waits.

use devs_core::process::{Level, Resource, Store, Which, processes};

use super::story::{Story, played};

#[test]
fn putting_and_getting_both_block() {
    #[derive(Clone, Debug)]
    struct Line {
        buffer: Store<u8>,
        story: Story,
    }

    #[processes]
    impl Line {
        #[initial]
        async fn produce(&mut self) {
            hold(1).await;
            for item in 0..4 {
                put(self.buffer, item).await;
            }
            self.story.tell(now(), "all put");
            if let Err(unfinished) = put(self.buffer, 9).within(0.5).await {
                self.story.tell(now(), format!("{} back", unfinished.into_item()));
            }
        }

        #[initial]
        async fn consume(&mut self) {
            loop {
                let item = get(self.buffer).await;
                self.story.tell(now(), item);
                hold(2).await;
            }
        }
    }
    let line = played(Line { buffer: Store::new(2), story: Story::default() });
    assert_eq!(line.story, "1 0, 3 1, 3 all put, 3.5 9 back, 5 2, 7 3");
    assert_eq!(line.buffer.content().mean(10.0), 1.0);
    assert_eq!((line.buffer.putters().gave_up(), line.buffer.getters().waiting()), (1, 1));
}

#[test]
fn a_getter_with_a_filter_lets_others_pass_and_keeps_its_place() {
    #[derive(Clone, Debug)]
    struct Depot {
        shelf: Store<u8>,
        story: Story,
    }

    #[processes]
    impl Depot {
        #[initial]
        async fn supply(&mut self) {
            for (name, least) in [('a', 5), ('b', 2), ('c', 2), ('d', 0)] {
                start(self.pick(name, least));
            }
            let items: [u8; 3] = [3, 7, 4];
            for item in items {
                hold(1).await;
                put(self.shelf, item).await;
            }
        }

        async fn pick(&mut self, name: char, least: u8) {
            let item = get(self.shelf).matching(|item| *item >= least).await;
            self.story.tell(now(), format!("{name}{item}"));
        }
    }
    let depot =
        played(Depot { shelf: Store::unbounded().starting_with([1, 0]), story: Story::default() });
    assert_eq!(depot.story, "0 d1, 1 b3, 2 a7, 3 c4");
    assert_eq!(Vec::from_iter(depot.shelf.items()), [&0]);
}

#[test]
fn a_level_serves_its_lines_in_order() {
    #[derive(Clone, Debug)]
    struct Station {
        tank: Level,
        story: Story,
    }

    #[processes]
    impl Station {
        #[initial]
        async fn truck(&mut self) {
            start(self.car('a', 80.0));
            start(self.car('b', 10.0));
            for _ in 0..3 {
                hold(1).await;
                put(self.tank, 50.0).await;
                self.story.tell(now(), "filled");
            }
            start(self.car('c', 30.0));
        }

        async fn car(&mut self, name: char, amount: f64) {
            get(self.tank, amount).await;
            self.story.tell(now(), name);
        }
    }
    let station =
        played(Station { tank: Level::new(100.0).starting_with(40.0), story: Story::default() });
    assert_eq!(station.story, "1 filled, 1 a, 1 b, 2 filled, 3 filled, 3 c");
    assert_eq!((station.tank.amount(), station.tank.room()), (70.0, 30.0));
}

#[test]
fn conditions_are_scanned_until_none_holds() {
    #[derive(Clone, Debug, Default)]
    struct Ladder {
        rung: u8,
        story: Story,
    }

    #[processes]
    impl Ladder {
        #[initial]
        async fn begin(&mut self) {
            for rung in [3, 1, 2, 1] {
                start(self.climb(rung));
            }
            hold(5).await;
            self.rung = 1;
        }

        async fn climb(&mut self, from: u8) {
            if until(self.rung == from).within(9).await.is_ok() {
                self.rung += 1;
            }
            self.story.tell(now(), from);
        }
    }
    assert_eq!(played(Ladder::default()).story, "5 1, 5 2, 5 3, 9 1");
}

#[test]
fn the_losers_of_a_first_are_withdrawn() {
    #[derive(Clone, Debug)]
    struct Market {
        till: Resource,
        shelf: Store<char>,
        is_closed: bool,
        story: Story,
    }

    #[processes]
    impl Market {
        #[initial]
        async fn keep(&mut self) {
            seize(self.till).await;
            hold(1).await;
            put(self.shelf, 'x').await;
            hold(4).await;
            release(self.till);
            hold(0.5).await;
            seize(self.till).await;
            self.is_closed = true;
            hold(1).await;
        }

        #[initial]
        async fn shop(&mut self) {
            loop {
                match first(seize(self.till), get(self.shelf), after(3), until(self.is_closed))
                    .await
                {
                    Which::First(()) => {
                        self.story.tell(now(), "till");
                        hold(1).await;
                        release(self.till);
                    }
                    Which::Second(item) => self.story.tell(now(), item),
                    Which::Third(()) => self.story.tell(now(), "bored"),
                    Which::Fourth(()) => return self.story.tell(now(), "closed"),
                }
            }
        }
    }
    let market = Market {
        till: Resource::new(1),
        shelf: Store::new(1),
        is_closed: false,
        story: Story::default(),
    };
    let market = played(market);
    assert_eq!(market.story, "1 x, 4 bored, 5 till, 6 closed");
    assert_eq!((market.till.line().gave_up(), market.till.free()), (3, 1));
    assert_eq!(market.shelf.getters().waiting(), 0);
}
