//! Tools. Design edits layers; every other tool is a manifest of inputs and a template that turns them into rows.

mod catalog;
mod describe;
mod input;
pub(crate) mod manifest;
mod template;

pub use catalog::Tools;
pub use describe::{InputDescription, OmittedInput};

use crate::{
    Actor, Context, DesignSystem, Document, Image, Refusal, ResolvedImages, Resolver, Unmeasured,
    Values,
    edit::{images, row::Row},
    keys::Object,
    model::pages::PAGES_INPUT,
    refusal::quoted,
};
use easel_error::Code;
use manifest::{Input, InputType, Manifest};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use std::{
    collections::BTreeSet,
    sync::{Arc, LazyLock},
};
use template::Template;

pub const DESIGN_TOOL: &str = "design";

/// Inputs of Design that Easel stores for other editors, or for its own, without reading them here.
const KEPT_DESIGN_INPUTS: [&str; 11] = [
    "documentUnit",
    "documentDpi",
    "editingRange",
    "guides",
    "customCss",
    "transition",
    "autoAdvance",
    "showCaptionsWhenPresenting",
    "projectFps",
    "exportVisibleText",
    "layoutTracks",
];

#[derive(Debug)]
pub struct Tool {
    manifest: Manifest,
    /// Design has none.
    template: Option<Template>,
}

impl Tool {
    pub fn design() -> Arc<Tool> {
        static DESIGN: LazyLock<Arc<Tool>> = LazyLock::new(|| {
            let manifest = crate::parse_json(include_bytes!("../../data/tools/design.json"))
                .and_then(Manifest::read);
            Arc::new(Tool {
                manifest: manifest.expect("Design's manifest is valid"),
                template: None,
            })
        });
        DESIGN.clone()
    }

    /// Reads a tool and draws it once with its defaults, so that a faulty one is refused before anybody opens it.
    pub fn new(manifest: &[u8], template: &str) -> Result<Tool, Refusal> {
        let tool = Tool {
            manifest: Manifest::read(crate::parse_json(manifest)?)?,
            template: Some(Template::compile(template)?),
        };
        let design_system = DesignSystem::default();
        let context = Context {
            design_system: &design_system,
            tool: &tool,
            images: &ResolvedImages::new(),
            measure: &Unmeasured,
            actor: Actor::Person,
        };
        let document = Document::from_values(Values::read(json!({}), &tool)?, &context)?;
        tool.layers(&document, context.resolver())?;
        Ok(tool)
    }

    pub fn id(&self) -> &str {
        &self.manifest.id
    }

    pub fn name(&self) -> &str {
        &self.manifest.name
    }

    pub fn version(&self) -> &str {
        &self.manifest.version
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The text of its template. Design has none.
    pub fn template_source(&self) -> Option<String> {
        self.template.as_ref()?.source()
    }

    pub fn is_design(&self) -> bool {
        self.template.is_none()
    }

    pub fn input(&self, id: &str) -> Option<&Input> {
        self.manifest.inputs.iter().find(|input| input.id == id)
    }

    /// For Design the document itself, otherwise the rows that the template makes of its inputs.
    pub(crate) fn layers(
        &self,
        document: &Document,
        resolver: Resolver,
    ) -> Result<Document, Refusal> {
        let Resolver { design_system, measure, .. } = resolver;
        let Some(template) = &self.template else { return Ok(document.clone()) };
        let mut values = self.defaults();
        values.extend(document.inputs().clone());
        let rows = template.rows(&values, design_system)?;
        let context = Context {
            design_system,
            tool: &Tool::design(),
            images: &self.held_pictures(&values),
            measure,
            actor: Actor::Person,
        };
        let mut artwork = Values::read(json!({ "boxes": rows }), context.tool)
            .and_then(|rows| Document::from_values(rows, &context))
            .map_err(|refusal| {
                Refusal::new(
                    Code::ToolFailed,
                    format!("{} made a layer that cannot be drawn: {refusal}", self.name()),
                )
            })?;
        for (id, value) in values {
            artwork.write_input(&id, Some(value));
        }
        artwork.stamps.revision = document.revision();
        Ok(artwork)
    }

    /// The pictures that these rows and inputs name, each once.
    pub(crate) fn image_sources<'a>(
        &self,
        rows: impl Iterator<Item = &'a Row>,
        inputs: &Object,
    ) -> Vec<String> {
        let in_inputs = self.picture_values(inputs).filter_map(images::image_source);
        let sources: BTreeSet<String> =
            rows.filter_map(Row::image_source).chain(in_inputs).collect();
        sources.into_iter().collect()
    }

    /// The pictures that a template may place: those in the inputs, which were checked when they were set.
    fn held_pictures(&self, values: &Object) -> ResolvedImages {
        let held = self.picture_values(values).filter_map(|value| Image::deserialize(value).ok());
        held.map(|image| (image.checksum.clone(), Ok(image))).collect()
    }

    fn picture_values<'a>(&'a self, values: &'a Object) -> impl Iterator<Item = &'a Json> {
        let inputs = self.manifest.inputs.iter();
        let pictures =
            inputs.filter(|input| matches!(input.r#type, InputType::Asset | InputType::File));
        pictures.filter_map(|input| values.get(&input.id))
    }

    /// What a new document starts with. Design's inputs stay absent until they are set.
    pub(crate) fn defaults(&self) -> Object {
        let inputs = self.manifest.inputs.iter().filter(|_| !self.is_design());
        inputs.map(|input| (input.id.clone(), input.initial())).collect()
    }

    /// The value to store, or `None` to store nothing.
    pub(crate) fn admit_input(
        &self,
        id: &str,
        value: Json,
        current: Option<&Json>,
        context: &Context,
        importing: bool,
    ) -> Result<Option<Json>, Refusal> {
        if self.is_design() {
            return admit_design_input(id, value, context, importing);
        }
        let ids = self.manifest.inputs.iter().map(|input| input.id.as_str());
        let input =
            self.input(id).ok_or_else(|| Refusal::unknown(Code::UnknownInput, "input", id, ids))?;
        // A new document starts from the tool's own values, whoever creates it.
        if context.actor == Actor::Agent
            && !(importing && value == input.initial())
            && let Some(reason) =
                current.and_then(|current| input.omitted(current)).or_else(|| input.omitted(&value))
        {
            let message = match reason {
                "non-json" => format!(
                    "{} takes plain JSON, at most 64 deep and without prototype keys",
                    quoted(id)
                ),
                _ => format!(
                    "an agent cannot supply or replace a file or an uploaded picture; ask a person to set {}",
                    quoted(id)
                ),
            };
            return Err(Refusal::new(Code::InputNotEditable, message));
        }
        if current == Some(&value) && !importing {
            return Ok(Some(value));
        }
        input.admit(value, context, importing).map(Some)
    }
}

fn admit_design_input(
    id: &str,
    value: Json,
    context: &Context,
    importing: bool,
) -> Result<Option<Json>, Refusal> {
    match id {
        "boxes" => return Err(Refusal::new(Code::InputNotEditable, "boxes are edited as layers")),
        _ if value.is_null() => return Ok(None),
        "background" => return input::color(value, context, importing).map(Some),
        _ if KEPT_DESIGN_INPUTS.contains(&id) || (importing && !id.starts_with('$')) => {}
        _ => {
            let known = ["background", PAGES_INPUT].into_iter().chain(KEPT_DESIGN_INPUTS);
            return Err(Refusal::unknown(Code::UnknownInput, "input", id, known));
        }
    }
    Ok(Some(value))
}
