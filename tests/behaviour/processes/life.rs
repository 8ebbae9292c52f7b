//! Processes that start, join, interrupt and cancel each other.

use devs_core::process::{ProcessId, Resource, processes};

use super::story::{Story, played};

#[test]
fn a_join_waits_for_the_end_and_passes_after_it() {
    #[derive(Clone, Debug, Default)]
    struct Site {
        story: Story,
    }

    #[processes]
    impl Site {
        #[initial]
        async fn build(&mut self) {
            let walls = start(self.task(5.0));
            let door = start(self.task(2.0));
            let is_late = join(walls).within(1).await.is_err();
            self.story.tell(now(), is_late);
            join(walls).await;
            // The new process takes the slot of one that has ended.
            start(self.task(9.0));
            join(door).await;
            join(walls).await;
            self.story.tell(now(), "built");
        }

        async fn task(&mut self, time: f64) {
            hold(time).await;
        }
    }
    assert_eq!(played(Site::default()).story, "1 true, 5 built");
}

#[test]
fn an_interrupt_ends_only_a_wait_that_allows_it() {
    #[derive(Clone, Debug, Default)]
    struct Garage {
        car: Option<ProcessId>,
        story: Story,
    }

    #[processes]
    impl Garage {
        #[initial]
        async fn car(&mut self) {
            self.car = Some(me());
            hold(2).await;
            self.charge().await;
            hold(10).await;
        }

        async fn charge(&mut self) {
            if let Err(cut) = hold(5).interruptible().await {
                self.story.tell(now(), format!("{:?} {}", cut.reason(), cut.remaining()));
            }
        }

        #[initial]
        async fn driver(&mut self) {
            let Some(car) = self.car else { return };
            for _ in 0..3 {
                hold(1.5).await;
                let has_worked = interrupt(car);
                self.story.tell(now(), has_worked);
            }
        }
    }
    assert_eq!(played(Garage::default()).story, "1.5 false, 3 true, 3 Interrupted 4, 4.5 false");
}

#[test]
fn a_cancelled_process_gives_back_what_it_holds_and_leaves_its_line() {
    #[derive(Clone, Debug)]
    struct Office {
        desk: Resource,
        story: Story,
    }

    #[processes]
    impl Office {
        #[initial]
        async fn manage(&mut self) {
            let holder = start(self.work('a'));
            let waiter = start(self.work('b'));
            start(self.work('c'));
            cancel(start(self.work('d')));
            hold(1).await;
            cancel(waiter);
            cancel(holder);
            join(holder).await;
            let is_alive = cancel(holder);
            self.story.tell(now(), is_alive);
        }

        async fn work(&mut self, name: char) {
            seize(self.desk).await;
            hold(5).await;
            self.story.tell(now(), name);
        }
    }
    let office = played(Office { desk: Resource::new(1), story: Story::default() });
    assert_eq!(office.story, "1 false, 6 c");
    assert_eq!((office.alive(), office.desk.line().gave_up()), (0, 1));
}

#[test]
fn an_instant_goes_in_the_order_that_the_manual_gives() {
    #[derive(Clone, Debug)]
    struct Stage {
        prop: Resource,
        is_open: bool,
        story: Story,
    }

    #[processes]
    impl Stage {
        #[initial]
        async fn lead(&mut self) {
            seize(self.prop).await;
            let sleeper = start(self.sleep());
            hold(1).await;
            self.is_open = true;
            start(self.enter("started first"));
            release(self.prop);
            start(self.enter("started last"));
            _ = interrupt(sleeper);
            hold(0).await;
            self.story.tell(now(), "yielded");
        }

        #[initial]
        async fn limit(&mut self) {
            after(1).await;
            self.story.tell(now(), "timed out");
        }

        #[initial]
        async fn rest(&mut self) {
            hold(1).await;
            self.story.tell(now(), "held");
        }

        #[initial]
        async fn watch(&mut self) {
            until(self.is_open).await;
            self.story.tell(now(), "saw");
        }

        #[initial]
        async fn queue(&mut self) {
            seize(self.prop).await;
            self.story.tell(now(), "served");
        }

        async fn sleep(&mut self) {
            _ = hold(9).interruptible().await;
            self.story.tell(now(), "interrupted");
        }

        async fn enter(&mut self, what: &'static str) {
            self.story.tell(now(), what);
        }
    }
    let stage = played(Stage { prop: Resource::new(1), is_open: false, story: Story::default() });
    let expected = "1 interrupted, 1 started first, 1 served, 1 started last, 1 saw, 1 held, 1 yielded, 1 timed out";
    assert_eq!(stage.story, expected);
}
