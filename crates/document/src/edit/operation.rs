//! The entries of `layerOperations` and `layerPatches`. Their parsers, the tools' schemas and the
//! TypeScript types all follow these declarations.

use super::{
    data_keys::{Insertion, Line, LineMove, Setting},
    key::{IdPairs, Key, KeyType, OptionalId, entry},
    row::{Addition, Reader, Row},
};
use crate::{
    Field, Point, Refusal,
    keys::{self, Keys, Object},
    refusal::At,
};
use easel_error::Code;
use serde_json::Value as Json;

macro_rules! operations {
    ($($(#[$doc:meta])* $variant:ident $name:literal $keys:tt)*) => {
        $(entry! { $(#[$doc])* $variant $keys })*

        #[derive(Debug, Clone)]
        pub(crate) enum Operation {
            $($variant($variant),)*
        }

        impl Operation {
            /// Each operation's name, with the keys that it takes.
            pub const ALL: &[(&str, &[Key])] = &[$(($name, $variant::KEYS),)*];

            fn read_named(name: &str, json: Json, reader: &mut Reader) -> Result<Self, Refusal> {
                match name {
                    $($name => $variant::read(json, &["op"], reader).map(Self::$variant),)*
                    _ => Err(Refusal::unknown(Code::UnknownOp, "op", name, [$($name,)*]).at("op")),
                }
            }
        }
    };
}

const ID: &str = "The layer, page or text style to act on.";
const PAGE: &str = "reparent, arrange: the page.";
const ARTBOARD: &str =
    "reparent: the new artboard; null for the pasteboard. style: sizes are as drawn on it.";
const BEFORE: &str = "Go directly below or before this sibling.";
const AFTER: &str = "Go directly above or after this sibling.";

operations! {
    Add "add" {
        layer "layer": Addition, "add: the new layer. id is required.";
        before_id "beforeId": OptionalId, BEFORE;
        after_id "afterId": OptionalId, AFTER;
    }
    /// Copies a layer with all that it holds.
    Duplicate "duplicate" {
        id "id": String, ID;
        new_id "newId": OptionalId, "duplicate: id of the copy. An artboard's copy comes next in `order`.";
        child_ids "childIds": Option<IdPairs>,
            "duplicate: old id to new id for every descendant. Easel does without it, and names each copy <newId>-<old id>.";
        offset "offset": Option<Point>, "duplicate: shifts the copy.";
        make_room "makeRoom": Option<bool>, "duplicate: puts a slide's copy beside it, and moves later slides on.";
        before_id "beforeId": OptionalId, BEFORE;
        after_id "afterId": OptionalId, AFTER;
    }
    Remove "remove" {
        id "id": String, ID;
        cascade "cascade": Option<bool>, "remove: also remove what the layer holds.";
    }
    /// Gives a layer another parent or page. It stays where it is on the canvas.
    Reparent "reparent" {
        id "id": String, ID;
        artboard_id "artboardId": OptionalId, ARTBOARD;
        parent_id "parentId": OptionalId, "reparent: the new group, layout container or artboard.";
        page_id "pageId": Option<String>, PAGE;
        before_id "beforeId": OptionalId, BEFORE;
        after_id "afterId": OptionalId, AFTER;
    }
    Reorder "reorder" {
        id "id": String, ID;
        before_id "beforeId": OptionalId, BEFORE;
        after_id "afterId": OptionalId, AFTER;
    }
    Move "move" {
        id "id": String, ID;
        dx "dx": Option<f64>, "move: pixels to the right, with descendants.";
        dy "dy": Option<f64>, "move: pixels down.";
    }
    /// Changes a table's or a chart's cells, in the order of these keys.
    EditData "data" {
        id "id": String, ID;
        insert_rows "insertRows": Option<Vec<Insertion>>, "data: [{cells,at?}] go before row `at`, or last.";
        insert_columns "insertColumns": Option<Vec<Insertion>>, "";
        move_rows "moveRows": Option<Vec<LineMove>>, "data: [{from,to?}]";
        move_columns "moveColumns": Option<Vec<LineMove>>, "";
        remove_rows "removeRows": Option<Vec<Line>>, "";
        remove_columns "removeColumns": Option<Vec<Line>>, "";
        set "set": Option<Vec<Setting>>, "data: [{row,column,value}]; each is an index or its first cell.";
    }
    /// Adds, renames, moves or removes a page.
    EditPage "page" {
        id "id": String, ID;
        name "name": Option<String>, "page: adds or renames page `id`.";
        remove "remove": Option<bool>, "page: removes it with its layers.";
        before_id "beforeId": OptionalId, BEFORE;
        after_id "afterId": OptionalId, AFTER;
    }
    /// Changes or adds a text style for this document.
    EditStyle "style" {
        id "id": String, ID;
        set "set": Object, "style: keys such as fontSize; null removes one.";
        artboard_id "artboardId": OptionalId, ARTBOARD;
    }
    /// Lays a page's artboards out by their order.
    Arrange "arrange" {
        page_id "pageId": Option<String>, PAGE;
        columns "columns": Option<f64>, "arrange: slides in a row.";
    }
    /// Adds the project's masters, or else Easel's own.
    AddMasters "masters" {}
}

entry! {
    /// Merges fields into a layer.
    Patch {
        id "id": String, "";
        set "set": Option<Row>, "Layer fields and $ authoring keys to merge in.";
        unset "unset": Option<Vec<Field>>, "Fields to remove.";
    }
}

impl Operation {
    pub fn from_json(json: Json, reader: &mut Reader) -> Result<Operation, Refusal> {
        let mut operation = keys::object(json)?;
        let name = operation.get("op").cloned().ok_or_else(|| keys::missing("op"))?;
        let name = keys::string(name).at("op")?;
        // The schema is flat, so strict clients send the other operations' keys as null.
        let is_of_another = |key: &str| {
            let takers = Self::ALL.iter().filter(|(_, keys)| keys.iter().any(|it| it.name == key));
            let mut takers = takers.map(|(name, _)| *name).peekable();
            takers.peek().is_some() && takers.all(|taker| taker != name)
        };
        operation.retain(|key, value| !(value.is_null() && is_of_another(key)));
        Self::read_named(&name, operation.into(), reader)
    }
}

impl Patch {
    /// The result has `unset` merged into `set`.
    pub fn from_json(json: Json, reader: &mut Reader) -> Result<(String, Row), Refusal> {
        let Patch { id, set, unset } = Patch::read(json, &[], reader)?;
        let set = set.or_else(|| unset.is_some().then(Row::default));
        let mut set = set.ok_or_else(|| keys::missing("set"))?;
        for (index, field) in unset.into_iter().flatten().enumerate() {
            if set.fields.iter().any(|(given, value)| *given == field && value.is_some()) {
                let message = format!("{field} is both set and unset");
                return Err(Refusal::invalid(message).at(index).at("unset"));
            }
            set.fields.push((field, None));
        }
        Ok((id, set))
    }
}
