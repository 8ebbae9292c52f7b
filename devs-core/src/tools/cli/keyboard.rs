//! Messages that are typed during a run.

use std::io::{self, BufRead};
use std::string::String;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use super::failure::tell;
use super::input_ports::InputPorts;

pub(super) struct Keyboard<X> {
    ports: InputPorts<X>,
    lines: Receiver<String>,
}

impl<X: Default> Keyboard<X> {
    /// A read of standard input cannot be cancelled, so its thread lasts as long as the program.
    pub(super) fn listen(ports: InputPorts<X>) -> Self {
        tell(format_args!(
            "Type an input and its value, and then Enter. There are {}.",
            ports.names()
        ));
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            let lines = io::stdin().lock().split(b'\n').map_while(Result::ok);
            lines
                .map(|line| String::from_utf8_lossy(&line).into_owned())
                .try_for_each(|line| sender.send(line))
        });
        Self { ports, lines }
    }

    /// Waits for a line. One that is empty or mistyped gives `None`, and the run goes on.
    pub(super) fn wait(&self, longest: Duration) -> Result<Option<X>, RecvTimeoutError> {
        let line = self.lines.recv_timeout(longest)?;
        let mut x = X::default();
        Ok(match line.trim() {
            "" => None,
            line => self
                .ports
                .send_line(&mut x, line)
                .map_err(|reason| tell(format_args!("{reason}")))
                .ok()
                .map(|()| x),
        })
    }
}
