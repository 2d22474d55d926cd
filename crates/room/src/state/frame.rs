//! A frame on its way to the tabs.

use bytes::Bytes;
use futures_util::{
    FutureExt,
    future::{BoxFuture, Shared},
};

use crate::error::off_thread;

#[derive(Clone)]
pub(crate) enum Frame {
    Ready(Bytes),
    /// Made once, when the first tab is due to get it. `None` if that has failed.
    Later(Shared<BoxFuture<'static, Option<Bytes>>>),
}

impl Frame {
    /// For a frame that takes long to make, so that the room's writer does not wait for it.
    pub fn later(make: impl FnOnce() -> Bytes + Send + 'static) -> Self {
        Self::Later(async { off_thread(make).await.ok() }.boxed().shared())
    }

    pub async fn bytes(self) -> Option<Bytes> {
        match self {
            Self::Ready(bytes) => Some(bytes),
            Self::Later(bytes) => bytes.await,
        }
    }
}
