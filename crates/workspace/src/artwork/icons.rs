//! The icons that a layer can show, for the editor's picker.

use axum::Json;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::SignedIn;
use crate::http::{ApiResult, Paging, Query, Routes};

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(search_icons))
}

#[derive(Serialize, ToSchema)]
struct Icons {
    icons: Vec<Icon>,
    /// How many fit the words.
    total: usize,
}

#[derive(Serialize, ToSchema)]
struct Icon {
    /// For a layer's `icon`.
    name: &'static str,
    /// SVG path data for a square of 24, to be stroked 2 wide with round caps and joins.
    path: &'static str,
}

/// Search the icons by their names and tags
///
/// The best come first. Without `q` the common ones do.
#[utoipa::path(get, path = "/api/v1/icons", params(Paging), responses((status = 200, body = Icons)))]
async fn search_icons(_: SignedIn, Query(paging): Query<Paging>) -> ApiResult<Json<Icons>> {
    let (found, range) = (easel_icons::search(paging.search()?), paging.range()?);
    let page = found.iter().skip(range.offset as usize).take(range.limit as usize);
    let icons = page.map(|icon| Icon { name: icon.name, path: icon.path }).collect();
    Ok(Json(Icons { icons, total: found.len() }))
}
