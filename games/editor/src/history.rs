//! Undoing and redoing.

const DEPTH: usize = 200;

/// A document, the states that it has been through, and the one that was last saved.
pub struct History<T> {
    /// The document, to be changed freely.
    pub now: T,
    /// The document as it is on disk.
    pub saved: T,
    /// The document at the end of the last step.
    settled: T,
    past: Vec<T>,
    future: Vec<T>,
}

impl<T: Clone + PartialEq> History<T> {
    /// A document that has just been read.
    pub fn new(now: T) -> History<T> {
        History {
            saved: now.clone(),
            settled: now.clone(),
            now,
            past: Vec::new(),
            future: Vec::new(),
        }
    }

    /// Makes one step of whatever has changed since the last. Call it whenever no button is down.
    pub fn settle(&mut self) {
        if self.now != self.settled {
            self.past.push(std::mem::replace(&mut self.settled, self.now.clone()));
            self.past.drain(..self.past.len().saturating_sub(DEPTH));
            self.future.clear();
        }
    }

    /// Goes back a step, if there is one.
    pub fn undo(&mut self) {
        self.settle();
        if let Some(earlier) = self.past.pop() {
            self.now = earlier.clone();
            self.future.push(std::mem::replace(&mut self.settled, earlier));
        }
    }

    /// Goes forward again, if nothing has changed since going back.
    pub fn redo(&mut self) {
        self.settle();
        if let Some(later) = self.future.pop() {
            self.now = later.clone();
            self.past.push(std::mem::replace(&mut self.settled, later));
        }
    }

    /// Whether it differs from what is on disk.
    pub fn is_unsaved(&self) -> bool {
        self.now != self.saved
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_between_settlings_are_one_step_and_a_new_change_forgets_the_future() {
        let mut history = History::new(0);
        history.now = 1;
        history.now = 2;
        history.settle();
        history.now = 3;
        history.undo();
        assert_eq!(history.now, 2);
        history.undo();
        history.undo();
        assert_eq!((history.now, history.is_unsaved()), (0, false));
        history.redo();
        history.now += 5;
        history.redo();
        assert_eq!((history.now, history.is_unsaved()), (7, true));
    }
}
