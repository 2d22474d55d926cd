//! Gives an edit its project's masters. They are read only when one asks for them.

use easel_document::{Edit, Masters, ResolvedImages};

use crate::{Result, room::Room};

impl Room {
    pub(crate) async fn project_masters(&self) -> Result<Option<Masters>> {
        self.rooms.services().library.masters(&self.id).await
    }

    /// Their pictures join `images`, so that the document may show them. Tells whether the edit got any.
    pub(crate) async fn supply_masters(
        &self,
        edit: &mut Edit,
        images: &mut ResolvedImages,
    ) -> Result<bool> {
        if edit.asks_for_masters()
            && let Some(masters) = self.project_masters().await?
        {
            images.extend(masters.images().map(|image| (image.checksum.clone(), Ok(image))));
            edit.set_masters(masters);
            return Ok(true);
        }
        Ok(false)
    }
}
