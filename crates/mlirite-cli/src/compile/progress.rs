//! A line on the terminal that names the stage of a long compile.

use std::{
    io::{self, IsTerminal, Write},
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

/// A quicker compile shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);
const CLEAR_LINE: &str = "\r\x1b[K";

/// Shows the line until it is dropped, if standard error is a terminal.
pub struct Progress(Option<(Sender<&'static str>, JoinHandle<()>)>);

impl Progress {
    pub fn start(mut stage: &'static str) -> Self {
        let ((sender, stages), start) = (mpsc::channel(), Instant::now());
        let draw = move || {
            loop {
                match stages.recv_timeout(TICK) {
                    Ok(next) => stage = next,
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                if start.elapsed() > DELAY {
                    let _ = write!(io::stderr(), "{CLEAR_LINE}{stage}... {:.1} s", start.elapsed().as_secs_f64());
                }
            }
            if start.elapsed() > DELAY {
                let _ = write!(io::stderr(), "{CLEAR_LINE}");
            }
        };
        Self(io::stderr().is_terminal().then(|| (sender, thread::spawn(draw))))
    }

    pub fn show(&self, stage: &'static str) {
        if let Some((sender, _)) = &self.0 {
            let _ = sender.send(stage);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((sender, drawer)) = self.0.take() {
            drop(sender);
            let _ = drawer.join();
        }
    }
}
