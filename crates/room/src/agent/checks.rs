//! All of a document's warnings, a page at a time.

use std::{collections::HashSet, sync::Arc};

use easel_live::protocol::{Paging, Query};
use easel_render::Warning;

use super::{AgentSeat, fitting, query::page_bytes};
use crate::{Queue, Result, View, json};

impl AgentSeat {
    /// The warnings about the layers that `query` picks.
    pub(super) async fn warnings(
        &self,
        view: Arc<View>,
        query: &Query,
    ) -> Result<(Vec<Warning>, Paging)> {
        // No warnings would say that a mistyped artboard is in order.
        view.known_artboards(Vec::from_iter(query.artboard_id.clone()))
            .map_err(|error| error.at("/artboardId"))?;
        let (picked, _) = self.picked(&view, query)?;
        let picked: Option<HashSet<String>> =
            picked.map(|layers| layers.iter().map(|it| it.id().to_string()).collect());
        let rooms = &self.room.rooms;
        let checking = async {
            let images = rooms.images(&view, view.artwork().check_images()).await;
            let view = view.clone();
            rooms
                .draw(Queue::Previews, move |_| {
                    view.artwork().with_pictures(&images).all_warnings()
                })
                .await
        };
        let mut warnings = self.room.in_turn(Queue::Previews, checking).await?;
        warnings.retain(|it| picked.as_ref().is_none_or(|ids| ids.contains(&it.layer_id)));

        let total = warnings.len();
        let asked = warnings.into_iter().skip(query.offset).take(query.limit.unwrap_or(usize::MAX));
        let page: Vec<_> =
            fitting(asked, page_bytes(query), |it| json::to_bytes(it).len()).collect();
        let paging = Paging::new(total, query.offset, page.len());
        Ok((page, paging))
    }
}
