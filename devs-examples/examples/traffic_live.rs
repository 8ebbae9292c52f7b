//! Teaches real time: the light in the terminal, with the keyboard as the policeman.

use std::io;

use devs_core::prelude::*;
use devs_core::realtime::{Disconnected, Handle, PaceError, Pacer, SystemClock};
use devs_examples::traffic::classic::{Light, LightInputs};
use devs_examples::traffic::{Command, Signal};

const SPEED: f64 = 20.0;
const KEYS: &str = "m: direct the traffic   a: hand back   p: pause   r: resume   q: quit";

fn police(handle: &Handle<LightInputs>) -> Result<(), Disconnected> {
    for line in io::stdin().lines().map_while(Result::ok) {
        match line.trim().to_lowercase().as_str() {
            "m" => handle.send(|x| x.interrupt.send(Command::ToManual))?,
            "a" => handle.send(|x| x.interrupt.send(Command::ToAuto))?,
            "p" => handle.pause()?,
            "r" => handle.resume()?,
            "q" => break,
            _ => println!("{KEYS}"),
        }
    }
    handle.stop()
}

fn show(now: f64, signal: Signal) {
    let lamps = match signal {
        Signal::ShowRed => "🔴⚫⚫ red",
        Signal::ShowYellow => "⚫🟡⚫ yellow",
        Signal::ShowGreen => "⚫⚫🟢 green",
        Signal::TurnOff => "⚫⚫⚫ off",
    };
    println!("{now:8.1}  {lamps}");
}

fn main() -> Result<(), PaceError> {
    println!("The light runs at {SPEED} times its speed. Type a letter, and Enter.\n{KEYS}");
    show(0.0, Signal::ShowGreen);
    let mut sim = Simulator::classic(Light::Green)?
        .observe(|now, _, y| y.observer.iter().for_each(|&signal| show(now, signal)));
    let (clock, handle) = SystemClock::new();
    std::thread::spawn(move || police(&handle));
    Pacer::new(clock, SPEED).run(&mut sim).map(drop)
}
