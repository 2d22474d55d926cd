//! Working together in a document: the people's socket, its history, and invitations from Share.

mod history;
mod pictures;
pub mod share;
mod socket;

use axum::routing::get;

use crate::http::Routes;

pub(crate) fn routes() -> Routes {
    Routes::new()
        .merge(history::routes())
        .merge(pictures::routes())
        .merge(share::routes())
        .route("/ws/collab/{id}", get(socket::upgrade))
}
