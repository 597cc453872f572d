//! A `vhw` that runs beside a test.

use std::io::{BufRead, BufReader};
use std::process::{Child, ChildStderr, Stdio};

use super::{Done, Scratch};

/// It is killed when dropped.
pub struct Process {
    child: Child,
    log: BufReader<ChildStderr>,
}

impl Scratch {
    /// Starts `vhw` with these words.
    pub fn spawn(&self, words: &str) -> Process {
        let mut command = self.command(words);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Process { log: BufReader::new(child.stderr.take().unwrap()), child }
    }
}

impl Process {
    /// The rest of the next line of its standard error that has these words.
    #[track_caller]
    pub fn says(&mut self, words: &str) -> String {
        let mut passed = String::new();
        for line in (&mut self.log).lines().map(Result::unwrap) {
            match line.split_once(words) {
                Some((_, rest)) => return rest.to_owned(),
                None => passed += &(line + "\n"),
            }
        }
        panic!("it never said {words:?}, but {passed}")
    }

    pub fn wait(mut self) -> Done {
        let out = std::io::read_to_string(self.child.stdout.take().unwrap()).unwrap();
        let err = std::io::read_to_string(&mut self.log).unwrap();
        Done { status: self.child.wait().unwrap().code().unwrap_or(-1), out, err }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
