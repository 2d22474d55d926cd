use easel_document::{Document, Field, notation::path};
use kurbo::{Affine, BezPath, ParamCurve};
use serde_json::json;

use crate::support::*;

fn diagram(route: &str) -> Document {
    let document = try_import(json!({ "boxes": [
        { "id": "s", "kind": "frame", "x": 1000, "y": 0, "w": 900, "h": 900 },
        { "id": "row", "frame": "s", "x": 1100, "y": 100, "w": 400, "h": 100, "layout": "flex", "layoutPadLeft": 40 },
        { "id": "a", "frame": "s", "layoutOwner": "row", "w": 200, "h": 60 },
        { "id": "b", "frame": "s", "x": 1500, "y": 440, "w": 100, "h": 100, "shape": "circle" },
        { "id": "line", "kind": "path", "frame": "s", "bindStart": "a", "bindEnd": "b", "route": route, "rot": 30, "locked": true },
    ] }));
    document.unwrap()
}

/// The ends of the line's pieces on the canvas, in whole pixels.
fn corners(document: &Document) -> Vec<(i64, i64)> {
    let document = resolved(document);
    let layer = document.on_canvas(document.layer("line").unwrap());
    let own = || -> BezPath {
        let (rect, contours) = (layer.rect(), path::parse(layer.text(Field::Path)).unwrap());
        Affine::translate((rect.x, rect.y)) * path::outline(&contours, rect.w, rect.h)
    };
    let course = document.course(document.layer("line").unwrap()).unwrap_or_else(own);
    let points = course.segments().flat_map(|segment| [segment.start(), segment.end()]);
    points.map(|point| (point.x.round() as i64, point.y.round() as i64)).collect()
}

#[test]
fn removing_a_box_frees_its_connectors_where_they_are_and_undo_attaches_them() {
    let remove = |id: &str| op(json!({ "op": "remove", "id": id }));
    for route in ["straight", "elbow", "curved"] {
        let before = diagram(route);
        let one_free = edited(&before, remove("a"));
        let both_free = edited(&one_free, remove("b"));
        assert_eq!(fields(&one_free, "line", "bindStart bindEnd"), json!([null, "b"]));
        assert_eq!(
            [corners(&one_free), corners(&both_free)],
            [(); 2].map(|()| corners(&before)),
            "{route}"
        );

        let mut undone = one_free.clone();
        undone.apply(&planned(&before, remove("a")).revert(&one_free).0, 9);
        assert_eq!(undone.layer("line"), before.layer("line"));
    }
}

#[test]
fn clearing_an_end_leaves_it_where_it_is() {
    let (before, edit) = (diagram("straight"), patch("line", json!({ "bindEnd": "" })));
    let mut after = before.clone();
    after.apply(&try_plan(&before, edit, easel_document::Actor::Person).unwrap().change, 9);
    assert_eq!(corners(&after), corners(&before));
}

#[test]
fn a_box_that_one_edit_replaces_keeps_its_connectors() {
    let before = diagram("elbow");
    let edit = json!({ "layerOperations": [
        { "op": "remove", "id": "b" },
        { "op": "add", "layer": { "id": "b", "$in": "s", "text": "New" } },
        { "op": "add", "layer": { "id": "back", "$in": "s", "bindStart": "b", "bindEnd": "a", "text": "No" } },
    ] });
    let after = edited(&before, edit);
    assert_eq!(after.layer("line"), before.layer("line"));
    assert_eq!(fields(&after, "back", "kind")[0], "path");
}

/// Three boxes in a row on a dark artboard, with these connectors added by an agent.
fn flow(connectors: &[[&str; 3]]) -> Document {
    let boxes = try_import(json!({ "boxes": [
        { "id": "s", "kind": "frame", "w": 1920, "h": 1080, "bg": "#111" },
        { "id": "a", "frame": "s", "x": 100, "y": 100, "w": 200, "h": 100 },
        { "id": "b", "frame": "s", "x": 500, "y": 100, "w": 200, "h": 100 },
        { "id": "c", "frame": "s", "x": 900, "y": 100, "w": 200, "h": 100 },
    ] }));
    connectors.iter().fold(boxes.unwrap(), |document, [id, start, end]| {
        let layer =
            json!({ "id": id, "$in": "s", "bindStart": start, "bindEnd": end, "route": "elbow" });
        edited(&document, add(layer))
    })
}

#[test]
fn a_new_connector_shows_on_its_ground() {
    let document = flow(&[["line", "a", "b"]]);
    assert_eq!(
        fields(&document, "line", "keepsOrder strokeW textStyle"),
        json!([true, 4, "caption"])
    );
    for color in fields(&document, "line", "stroke fg").as_array().unwrap() {
        let color = easel_document::DesignSystem::default().color(color.as_str().unwrap());
        assert!(color.unwrap().luminance() > 0.3);
    }
}

#[test]
fn connectors_keep_apart_and_an_elbow_goes_round_the_boxes_between() {
    let pair = corners(&flow(&[["back", "b", "a"], ["line", "a", "b"]]));
    assert_eq!((pair[0], pair[5]), ((300, 175), (500, 175)));
    let mut around = corners(&flow(&[["ab", "a", "b"], ["bc", "b", "c"], ["line", "c", "a"]]));
    around.dedup();
    assert_eq!(around, [(1000, 200), (1000, 248), (200, 248), (200, 200)]);
}
