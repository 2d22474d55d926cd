//! Keeps large types out of the compiler's proofs that a future is `Send`.

use std::{borrow::Borrow, fmt, ops::Deref, sync::Arc};

/// An [`Arc`] that is shown to be thread-safe once, when it is made.
///
/// The compiler walks every type that a plain `Arc` reaches again for each future that holds one. With a text
/// shaper or a template engine at the end of that walk, it doubles the time that the routes take to compile.
pub struct Opaque<T>(Arc<dyn Borrow<T> + Send + Sync>);

impl<T: Send + Sync + 'static> Opaque<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Deref for Opaque<T> {
    type Target = T;

    fn deref(&self) -> &T {
        (*self.0).borrow()
    }
}

impl<T> Clone for Opaque<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: fmt::Debug> fmt::Debug for Opaque<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}
