//! Ordinary Rust between the waits, in the forms that the random programs do not have.

use std::num::ParseIntError;

use devs_core::process::{Resource, Store, processes};

use super::story::{Story, played};

/// Not `Copy`, so that a wrong move does not compile.
#[derive(Clone, Debug, PartialEq)]
struct Part(String);

fn part(name: &str) -> Part {
    Part(name.to_string())
}

#[test]
fn a_moved_local_is_not_stored() {
    #[derive(Clone, Debug, Default)]
    struct Shop {
        made: Vec<Part>,
    }

    #[processes]
    impl Shop {
        #[initial]
        async fn work(&mut self) {
            let untyped = part("a");
            self.made.push(untyped);
            hold(1).await;
            let untyped = part("b");
            self.made.push(untyped);

            let mut next: Part = part("c");
            for _ in 0..2 {
                self.made.push(next);
                hold(1).await;
                next = part("d");
            }
            if self.made.is_empty() {
                self.made.push(next);
                hold(1).await;
                return;
            }
            hold(1).await;
            self.made.push(next);
        }
    }
    assert_eq!(played(Shop::default()).made, ["a", "b", "c", "d", "d"].map(part));
}

#[test]
fn values_come_out_of_branches_loops_and_blocks() {
    #[derive(Clone, Debug, Default)]
    struct Shop {
        shelf: Store<Part>,
        story: Story,
    }

    #[processes]
    impl Shop {
        #[initial]
        async fn work(&mut self) {
            const LIMIT: u8 = 2;
            let mut tries = 0;
            let found: Part = loop {
                tries += 1;
                if tries > LIMIT {
                    put(self.shelf, part("late")).await;
                }
                let Ok(found) = get(self.shelf).within(1.5).await else {
                    hold(0.5).await;
                    continue;
                };
                break found;
            };
            let length = 'measure: {
                if let Part(name) = &found
                    && name.is_empty()
                {
                    break 'measure 0;
                }
                hold(1).await;
                found.0.len()
            };
            let size;
            match length {
                n if n > 3 => {
                    hold(1).await;
                    size = 'L';
                }
                _ => size = 'S',
            }
            hold(1).await;
            put(self.shelf, found).await;
            let pair = (tries, get(self.shelf).await);
            self.story.tell(now(), format!("{pair:?} {size} {}", now() > 0.0));
        }
    }
    assert_eq!(played(Shop::default()).story, r#"7 (3, Part("late")) L true"#);
}

#[test]
fn a_for_goes_over_ranges_and_collections() {
    #[derive(Clone, Debug, Default)]
    struct Shop {
        story: Story,
    }

    #[processes]
    impl Shop {
        #[initial]
        async fn work(&mut self) {
            for last in 254..=u8::MAX {
                hold(1).await;
                self.story.tell(now(), last);
            }
            for letter in 'x'.. {
                hold(1).await;
                if letter == 'y' {
                    break;
                }
            }
            let route: Vec<(f64, Part)> = vec![(2.0, part("lathe")), (3.0, part("mill"))];
            for (time, stop) in route {
                let stop: Part = stop;
                hold(time).await;
                self.story.tell(now(), stop.0);
            }
        }
    }
    assert_eq!(played(Shop::default()).story, "1 254, 2 255, 6 lathe, 9 mill");
}

#[test]
fn shared_steps_return_values_and_errors() {
    #[derive(Clone, Debug)]
    struct Office {
        clerk: Resource,
        story: Story,
    }

    #[processes]
    impl Office {
        #[initial]
        async fn work(&mut self) {
            let good = self.add("1", "2").await;
            self.story.tell(now(), format!("{good:?}"));
            let bad = self.add("x", "2").await.is_err();
            self.story.tell(now(), bad);
        }

        async fn add(
            &mut self,
            left: &'static str,
            right: &'static str,
        ) -> Result<u32, ParseIntError> {
            let left = self.read(left).await?;
            Ok(left + self.read(right).await?)
        }

        async fn read(&mut self, text: &'static str) -> Result<u32, ParseIntError> {
            seize(self.clerk).await;
            hold(1).await;
            release(self.clerk);
            text.parse()
        }
    }
    assert_eq!(
        played(Office { clerk: Resource::new(1), story: Story::default() }).story,
        "2 Ok(3), 3 true"
    );
}

#[test]
fn closures_keep_their_own_jumps_and_can_act() {
    #[derive(Clone, Debug, Default)]
    struct Shop {
        story: Story,
    }

    #[processes]
    impl Shop {
        #[initial]
        async fn work(&mut self) {
            let offset = 10;
            hold(1).await;
            let parse = |text: &str| -> Option<u32> { Some(text.parse::<u32>().ok()? + offset) };
            ["1", "x", "2"].into_iter().filter_map(parse).for_each(|number| {
                start(self.tell(number));
            });
            #[cfg(any())]
            hold(100).await;
            self.story.tell(now(), "started");
        }

        async fn tell(&mut self, number: u32) {
            self.story.tell(now(), number);
        }
    }
    assert_eq!(played(Shop::default()).story, "1 started, 1 11, 1 12");
}

#[test]
fn a_for_goes_over_any_numbers() {
    #[derive(Clone, Debug, Default)]
    struct Shop {
        times: Vec<f64>,
        story: Story,
    }

    #[processes]
    impl Shop {
        #[initial]
        async fn work(&mut self) {
            for time in [1.0, 0.5] {
                hold(time).await;
            }
            for round in (0..5_u8).rev().step_by(2) {
                hold(1).await;
                self.story.tell(now(), round);
            }
            for time in self.times.iter().copied() {
                self.times.clear();
                hold(time).await;
                self.story.tell(now(), time);
            }
        }
    }
    let shop = Shop { times: vec![2.0, 3.0], ..Shop::default() };
    assert_eq!(played(shop).into_inner().story, "2.5 4, 3.5 2, 4.5 0, 6.5 2, 9.5 3");
}
