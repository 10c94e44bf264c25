//! Items that arrive while earlier ones are being answered, in a bounded amount of memory.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::{fmt, mem};

use super::queue::{Queue, RUN};
use crate::sys::lock;

/// Feeding pauses this many bytes ahead of the answers. It bounds memory, and it is how far the other
/// workers can go on past one slow item: about 50,000 small ones.
const WINDOW: usize = 8 << 20;
/// The bytes that an item or its answer takes at the least.
const OVERHEAD: usize = 128;

type Chunk<T> = Arc<[T]>;

/// The end of a [`Stream`] that items go into. Dropping it ends the stream.
pub struct Feed<T> {
    queue: Arc<Queue<Chunk<T>>>,
    held: Mutex<Held<T>>,
}

struct Held<T> {
    staged: Vec<T>,
    staged_bytes: usize,
    /// The chunks given to the workers, each with the place after it and its bytes. They are kept to be
    /// freed here: memory freed by another thread costs several times more.
    released: VecDeque<(Chunk<T>, usize, usize)>,
    released_bytes: usize,
}

/// Items for [`Search::ask_stream`](crate::connect4::sized::Search::ask_stream), which another thread feeds.
pub struct Stream<T>(pub(super) Arc<Queue<Chunk<T>>>);

impl<T> Stream<T> {
    /// An empty stream and its feed.
    pub fn with_feed() -> (Self, Feed<T>) {
        let queue = Arc::new(Queue::new());
        let held = Held { staged: Vec::new(), staged_bytes: 0, released: VecDeque::new(), released_bytes: 0 };
        (Self(Arc::clone(&queue)), Feed { queue, held: Mutex::new(held) })
    }
}

impl<T> Feed<T> {
    /// Adds an item that holds `bytes` of further memory, or will for its answer. It may be held back until
    /// more follow, and this waits while the answers are 8 MiB behind.
    pub fn push(&self, item: T, bytes: usize) {
        let held = &mut *lock(&self.held);
        held.staged.push(item);
        held.staged_bytes += bytes + OVERHEAD;
        if held.staged.len() == RUN || held.staged_bytes >= WINDOW / 16 {
            self.release(held);
            self.await_room(held);
        }
    }

    /// Lets every item so far be answered. Call it before waiting for input that may depend on the answers.
    pub fn flush(&self) {
        let held = &mut *lock(&self.held);
        self.release(held);
        self.await_room(held);
    }

    /// Whether the stream has stopped, so that further items would be dropped unanswered.
    pub fn is_stopped(&self) -> bool {
        self.queue.is_stopped()
    }

    fn release(&self, held: &mut Held<T>) {
        let bytes = mem::take(&mut held.staged_bytes);
        let chunk: Chunk<T> = held.staged.drain(..).collect();
        if !chunk.is_empty() && !self.is_stopped() {
            let end = self.queue.add(Arc::clone(&chunk));
            held.released.push_back((chunk, end, bytes));
            held.released_bytes += bytes;
        }
    }

    fn await_room(&self, held: &mut Held<T>) {
        while let Some(&(_, end, bytes)) = held.released.front() {
            if self.queue.await_delivered(if held.released_bytes > WINDOW { end } else { 0 }) < end {
                return;
            }
            held.released.pop_front();
            held.released_bytes -= bytes;
        }
    }
}

impl<T> Drop for Feed<T> {
    fn drop(&mut self) {
        self.release(&mut lock(&self.held));
        self.queue.close();
    }
}

impl<T> Drop for Stream<T> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl<T> fmt::Debug for Feed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Feed").finish_non_exhaustive()
    }
}

impl<T> fmt::Debug for Stream<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").finish_non_exhaustive()
    }
}
