//! What a project's documents are made and drawn with: its design system, its fonts and the tools.

mod masters;
mod routes;

use std::sync::{Arc, LazyLock};

use async_trait::async_trait;
use easel_access::sha256_hex;
use easel_document::{DesignSystem, Masters, Tool, Tools};
use easel_error::{Code, Error};
use easel_fonts::Fonts;
use easel_room::{DocumentResources, Library};
use easel_store::document_records::DocumentRecord;
use easel_store::files::{File, Shelf};
use easel_store::{PageRange, Store};
use quick_cache::sync::Cache;
use serde_json::{Value, json};

use crate::cluster::Notice;
use crate::files::{FONT, download};
use crate::http::{ApiError, ApiResult, Routes};
use crate::{Settings, Workspace};

pub(crate) const MAX_BRAND_FONTS: u32 = 32;
const REMEMBERED_FONT_SETS: usize = 32;

static PLAIN: LazyLock<Arc<DesignSystem>> = LazyLock::new(Arc::default);

pub(crate) fn routes() -> Routes {
    routes::routes().merge(masters::routes())
}

pub(crate) struct ResourceLibrary {
    store: Store,
    tools: Tools,
    fonts: Fonts,
    /// By the checksums of the brand's files, so that a project's documents share one copy.
    branded: Cache<Vec<String>, Fonts>,
}

/// What a [`DocumentResources`] is built from.
pub(crate) struct ResourceSource {
    tool: Arc<Tool>,
    font_files: Vec<File>,
    design_system: Option<Value>,
}

impl ResourceSource {
    /// A hash that changes with the tool, the fonts or the design system.
    pub(crate) fn fingerprint(&self) -> String {
        let fonts: Vec<&str> = self.font_files.iter().map(|file| &*file.checksum).collect();
        let tool = (self.tool.manifest(), self.tool.template_source());
        sha256_hex(json!([tool, fonts, self.design_system]).to_string())
    }
}

impl ResourceLibrary {
    pub(crate) fn new(store: Store, settings: &Settings) -> Self {
        let (tools, fonts) = (settings.tools.clone(), settings.fonts.clone());
        Self { store, tools, fonts, branded: Cache::new(REMEMBERED_FONT_SETS) }
    }

    pub(crate) async fn resources(
        &self,
        project_id: &str,
        tool_id: &str,
    ) -> ApiResult<DocumentResources> {
        self.build(self.source(project_id, tool_id).await?).await
    }

    pub(crate) async fn source(
        &self,
        project_id: &str,
        tool_id: &str,
    ) -> ApiResult<ResourceSource> {
        Ok(ResourceSource {
            tool: self.tools.require(tool_id).map_err(|refusal| refusal.at("toolId"))?,
            font_files: self.font_files(project_id).await?,
            design_system: self.store.design_system(project_id).await?,
        })
    }

    pub(crate) async fn build(&self, source: ResourceSource) -> ApiResult<DocumentResources> {
        let fonts = self.load_fonts(&source.font_files).await?;
        let families = fonts.brand_families();
        let design_system = match source.design_system {
            None if families.is_empty() => PLAIN.clone(),
            None => DesignSystem::default().with_brand_fonts(families).into(),
            Some(json) => DesignSystem::from_json(json)
                .map_err(ApiError::internal)?
                .with_brand_fonts(families)
                .into(),
        };
        Ok(DocumentResources { design_system, tool: source.tool, fonts, title: "".into() })
    }

    pub(crate) async fn fonts(&self, project_id: &str) -> ApiResult<Fonts> {
        self.load_fonts(&self.font_files(project_id).await?).await
    }

    pub(crate) async fn font_files(&self, project_id: &str) -> ApiResult<Vec<File>> {
        let range = PageRange { offset: 0, limit: MAX_BRAND_FONTS };
        Ok(self.store.files(&Shelf::Project(project_id.into()), Some(FONT), "", range).await?.items)
    }

    async fn document(&self, id: &str) -> Result<DocumentRecord, Error> {
        let document = self.store.document(id).await.map_err(Error::unavailable)?;
        document.ok_or_else(|| Error::new(Code::NotFound, "There is no such document."))
    }

    async fn load_fonts(&self, files: &[File]) -> ApiResult<Fonts> {
        let checksums: Vec<String> = files.iter().map(|file| file.checksum.clone()).collect();
        let read = async {
            let mut faces = Vec::new();
            for file in files {
                // A damaged font is logged and left out, so that the project's documents still open.
                match download::read_whole(&self.store, file).await {
                    Ok(bytes) => faces.push(bytes.to_vec()),
                    Err(failure) if failure.status().is_server_error() => return Err(failure),
                    Err(_) => {}
                }
            }
            let base = self.fonts.clone();
            Ok(tokio::task::spawn_blocking(move || base.with_brand(faces)).await?)
        };
        self.branded.get_or_insert_async(&checksums, read).await
    }
}

#[async_trait]
impl Library for ResourceLibrary {
    async fn resources(&self, document_id: &str) -> Result<DocumentResources, Error> {
        let document = self.document(document_id).await?;
        let resources = self.resources(&document.project_id, &document.tool_id).await?;
        Ok(DocumentResources { title: document.name.into(), ..resources })
    }

    async fn masters(&self, document_id: &str) -> Result<Option<Masters>, Error> {
        let project_id = self.document(document_id).await?.project_id;
        Ok(self.project_masters(&project_id).await?.map(|(_, masters)| masters))
    }
}

impl Workspace {
    /// Has a project's open documents take up its design system and fonts as they are now.
    pub(crate) async fn restyle(&self, project_id: &str) -> ApiResult<()> {
        self.tell_all(Notice::Restyle(self.store.document_ids(project_id).await?)).await;
        Ok(())
    }
}
