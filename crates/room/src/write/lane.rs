//! Runs every room's rulings off the executor, on as few threads as will do.
//!
//! Most rulings take less time than waking a thread for each would, so one thread takes them in turn.

use std::{
    collections::VecDeque,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::Duration,
};

use parking_lot::Mutex;
use tokio::{sync::oneshot, time::timeout};

/// How long work waits behind other work before another thread comes.
const PATIENCE: Duration = Duration::from_millis(4);

#[derive(Clone, Default)]
pub(crate) struct Lane(Arc<Mutex<Queue>>);

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Box<dyn FnOnce() + Send>>,
    /// How many have ever left `waiting`.
    begun: usize,
    threads: usize,
}

impl Lane {
    /// `None` if the work panics.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let (reply, mut result) = oneshot::channel();
        let number = {
            let mut queue = self.0.lock();
            queue.waiting.push_back(Box::new(move || drop(reply.send(work()))));
            queue.begun + queue.waiting.len()
        };
        self.add_thread_if(|queue| queue.threads == 0);
        if let Ok(result) = timeout(PATIENCE, &mut result).await {
            return result.ok();
        }
        self.add_thread_if(|queue| queue.begun < number);
        result.await.ok()
    }

    fn add_thread_if(&self, is_needed: impl FnOnce(&Queue) -> bool) {
        let mut queue = self.0.lock();
        if is_needed(&queue) {
            queue.threads += 1;
            drop(queue);
            let lane = self.clone();
            tokio::task::spawn_blocking(move || {
                while let Some(work) = lane.next() {
                    catch_unwind(AssertUnwindSafe(work)).ok();
                }
            });
        }
    }

    /// A thread that gets nothing ends.
    fn next(&self) -> Option<Box<dyn FnOnce() + Send>> {
        let mut queue = self.0.lock();
        let work = queue.waiting.pop_front();
        match work {
            Some(_) => queue.begun += 1,
            None => queue.threads -= 1,
        }
        work
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[tokio::test]
    async fn work_does_not_wait_for_slow_work_before_it() {
        let (lane, (release, released)) = (Lane::default(), mpsc::channel());
        let slow = lane.run(move || released.recv_timeout(Duration::from_secs(60)));
        let quick = lane.run(move || release.send("overtaken"));
        assert_eq!(tokio::join!(biased; slow, quick), (Some(Ok("overtaken")), Some(Ok(()))));
    }

    #[tokio::test]
    async fn a_panic_costs_only_its_own_work() {
        let lane = Lane::default();
        let both = tokio::join!(biased; lane.run(|| panic!("a fault")), lane.run(|| 1));
        assert_eq!(both, (None::<()>, Some(1)));
        assert_eq!(lane.run(|| 2).await, Some(2));
    }
}
