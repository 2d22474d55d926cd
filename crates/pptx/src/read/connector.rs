//! Attaches connectors to their shapes, where Easel would route them much as they were drawn.

use std::sync::LazyLock;

use easel_document::{
    Actor, Context, DesignSystem, Document, Field, ResolvedImages, Tool, Unmeasured, Values,
    notation::path,
};
use kurbo::{BezPath, ParamCurve, Point, Vec2};
use serde_json::json;

use super::{
    geometry::Geometry,
    placement::Placement,
    row::Row,
    sheet::{Shape, Sheet},
};

const ENDS: [Field; 2] = [Field::BindStart, Field::BindEnd];
/// How far an end may move along its shape, in shares of the shape's smaller side.
const TOLERANCE: f64 = 0.3;
/// In pixels.
const ROUNDING: f64 = 2.0;

pub(super) struct Connector {
    /// Of its row.
    index: usize,
    place: Placement,
    /// The file's ids of the shapes at its ends.
    targets: [Option<String>; 2],
    routes: &'static [&'static str],
}

impl Sheet<'_> {
    /// For the row that is added next.
    pub(super) fn remember_connector(&mut self, shape: &Shape, geometry: Geometry) {
        let Some(ends) = shape.element.at("nvCxnSpPr/cNvCxnSpPr") else { return };
        let targets = ["stCxn", "endCxn"].map(|end| Some(ends.child(end)?.attr("id")?.to_owned()));
        let routes: &[&str] = match geometry.preset_name() {
            Some(name) if name.starts_with("bent") => {
                &["elbow-h", "elbow-v", "elbow-src", "elbow-tgt"]
            }
            Some("curvedConnector2") if self.style.source.origin.is_some() => {
                &["arc", "arc-flip", "arc-wide", "arc-flip-wide", "curved-h", "curved-v"]
            }
            Some(name) if name.starts_with("curved") => &["curved-h", "curved-v"],
            Some(_) => &["straight"],
            None => &["straight", "elbow-h", "elbow-v", "curved-h", "curved-v", "arc", "arc-flip"],
        };
        self.connectors.push(Connector {
            index: self.rows.len(),
            place: shape.place,
            targets,
            routes,
        });
    }

    pub(super) fn attach_connectors(&mut self) {
        let by_id = std::mem::take(&mut self.targets);
        for connector in std::mem::take(&mut self.connectors) {
            let target = |id: &Option<String>| self.rows.get(*by_id.get(id.as_ref()?)?);
            let targets = connector.targets.each_ref().map(target);
            if targets.iter().all(Option::is_none) {
                continue;
            }
            match attached(&self.rows[connector.index], &connector, targets) {
                Some(row) => self.rows[connector.index] = row,
                None => self.style.note(
                    "A connector keeps its course but is not attached, since Easel would route it differently.",
                ),
            }
        }
    }
}

fn attached(row: &Row, connector: &Connector, targets: [Option<&Row>; 2]) -> Option<Row> {
    let size = connector.place.rect.size();
    let own = path::outline(&path::parse(row.text(Field::Path)).ok()?, size.width, size.height);
    let drawn = landmarks(&own)?.map(|point| connector.place.locate(point));
    let reach =
        targets.map(|it| it.map_or(0.0, |it| TOLERANCE * it.rect().size().min_side()) + ROUNDING);
    let reach = [reach[0], reach[0].max(reach[1]), reach[1]];
    let with_route = |route: &&str| {
        let mut row = row.clone();
        row.set(Field::Route, *route);
        row.set(Field::KeepsOrder, true);
        for (end, target) in ENDS.into_iter().zip(targets) {
            target.into_iter().for_each(|target| row.set(end, target.id.as_str()));
        }
        let routed = landmarks(&course(&row, targets)?)?;
        let mut moves: [f64; 3] = std::array::from_fn(|index| routed[index].distance(drawn[index]));
        // An exported arc has its ends, but the preset's bow.
        if route.starts_with("arc") && moves[0].max(moves[2]) <= ROUNDING {
            moves[1] = 0.0;
        }
        let is_near = moves.iter().zip(reach).all(|(distance, reach)| *distance <= reach);
        is_near.then(|| (moves.iter().sum::<f64>(), row))
    };
    connector.routes.iter().filter_map(with_route).min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
}

/// The start, the middle and the end.
fn landmarks(line: &BezPath) -> Option<[Point; 3]> {
    let segments: Vec<_> = line.segments().collect();
    let middle =
        segments.get(segments.len() / 2)?.eval(if segments.len() % 2 == 1 { 0.5 } else { 0.0 });
    Some([segments.first()?.start(), middle, segments.last()?.end()])
}

/// Asks a document of only these layers.
fn course(connector: &Row, targets: [Option<&Row>; 2]) -> Option<BezPath> {
    use Field::*;
    static DESIGN_SYSTEM: LazyLock<DesignSystem> = LazyLock::new(DesignSystem::default);
    let (design_system, tool) = (&*DESIGN_SYSTEM, &*Tool::design());
    let bare = |row: &Row| {
        let mut bare = Row::default();
        bare.id.clone_from(&row.id);
        for field in [
            Kind, X, Y, W, H, Rot, FlipH, FlipV, Shape, Path, BindStart, BindEnd, Route, KeepsOrder,
        ] {
            row.get(field).into_iter().for_each(|value| bare.set(field, value.clone()));
        }
        bare.into_json(Vec2::ZERO)
    };
    let rows: Vec<_> = targets.into_iter().flatten().chain([connector]).map(bare).collect();
    let images = &ResolvedImages::new();
    let context =
        Context { design_system, tool, images, measure: &Unmeasured, actor: Actor::Person };
    let values = Values::read(json!({ "boxes": rows }), tool).ok()?;
    let document = Document::from_values(values, &context).ok()?;
    document.course(document.layer(&connector.id)?)
}
