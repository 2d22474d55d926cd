//! Open documents: seats, claims, history and the commit queue.
