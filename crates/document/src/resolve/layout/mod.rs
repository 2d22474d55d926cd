//! Sizes containers and places their items. `taffy` does the flex and grid layout.

mod leaf;
mod style;

use super::{
    Measure,
    hug::{self, Axis},
};
use crate::{
    Bounds, Document, Field, Kind, Layer, Point,
    field::MAX_LENGTH,
    model::position::{MOVED, OFFSET, XY},
};
use std::sync::Arc;
use taffy::{NodeId, Size, TaffyTree, prelude::TaffyMaxContent};

pub(crate) const LOCAL: [Field; 2] = [Field::LayoutX, Field::LayoutY];

/// A layer at its size, with its items.
struct Sized {
    layer: Layer,
    /// From its container's corner.
    position: Point,
    items: Vec<Sized>,
}

/// A layer in a flow, before the flow is laid out.
struct Node {
    id: NodeId,
    layer: Arc<Layer>,
    children: Vec<Node>,
}

/// Sizes a layer that no container places, and sizes and places all that it holds. The rows of
/// `document` have inherited their fields already.
pub(super) fn settle(document: &mut Document, id: &str, measure: &dyn Measure) {
    let Some(root) = document.layer(id).map(|root| Layer::clone(root)) else { return };
    let mut layout = Layout { document, measure };
    let root = layout.size_alone(root);
    layout.place(root, None);
}

struct Layout<'a> {
    document: &'a mut Document,
    measure: &'a dyn Measure,
}

impl Layout<'_> {
    /// Sizes a layer that is in no flow.
    fn size_alone(&mut self, mut layer: Layer) -> Sized {
        if layer.has_layout() {
            let mut tree = TaffyTree::new();
            let root = self.add_to(&mut tree, Arc::new(layer), None);
            let measure = |input, _, leaf: Option<&mut Layer>, style: &_| {
                leaf::size(input, leaf, style, self.measure)
            };
            tree.compute_layout_with_measure(root.id, Size::MAX_CONTENT, measure)
                .expect("the root is in the tree");
            let stated = root.layer.clone();
            let mut sized = self.read(&tree, root);
            // `taffy` rounds, but a size that is stated stays as it is.
            for axis in Axis::BOTH.into_iter().filter(|axis| !stated.hugs(*axis)) {
                sized.layer.set(axis.size, axis.bounded(&stated, stated.number(axis.size)));
            }
            return sized;
        }
        if layer.kind() == Kind::Group {
            self.settle_members(&layer);
        }
        hug::fit_to_content(&mut layer, self.measure);
        self.with_items_outside_flow(layer, Point::ZERO, Vec::new())
    }

    fn add_to(
        &mut self,
        tree: &mut TaffyTree<Layer>,
        layer: Arc<Layer>,
        owner: Option<&Layer>,
    ) -> Node {
        let items = if layer.has_layout() { self.document.items(layer.id()) } else { Vec::new() };
        let items: Vec<_> = items.into_iter().filter(|item| takes_space(item)).cloned().collect();
        let children: Vec<_> =
            items.into_iter().map(|it| self.add_to(tree, it, Some(&layer))).collect();
        let mut style = style::of(&layer, owner);
        if layer.kind() == Kind::Group {
            self.settle_members(&layer);
            style::fix_size(&mut style, self.extent(&layer).unwrap_or_default());
        }
        let id = match layer.has_layout() {
            true => tree.new_with_children(style, &Vec::from_iter(children.iter().map(|it| it.id))),
            false => tree.new_leaf_with_context(style, Layer::clone(&layer)),
        };
        Node { id: id.expect("the children are in the tree"), layer, children }
    }

    fn read(&mut self, tree: &TaffyTree<Layer>, node: Node) -> Sized {
        let taffy::Layout { location, size, .. } =
            *tree.layout(node.id).expect("the node is in the tree");
        let mut layer = Arc::unwrap_or_clone(node.layer);
        if layer.kind() != Kind::Group {
            for (field, length) in [(Field::W, size.width), (Field::H, size.height)] {
                layer.set(field, f64::from(length).clamp(1.0, MAX_LENGTH));
            }
        }
        let items = node.children.into_iter().map(|child| self.read(tree, child)).collect();
        self.with_items_outside_flow(
            layer,
            Point::from([location.x, location.y].map(f64::from)),
            items,
        )
    }

    fn with_items_outside_flow(
        &mut self,
        layer: Layer,
        position: Point,
        mut items: Vec<Sized>,
    ) -> Sized {
        let others = (layer.kind() == Kind::Box || layer.has_layout())
            .then(|| self.document.items(layer.id()));
        let others =
            others.into_iter().flatten().filter(|it| !layer.has_layout() || !takes_space(it));
        for mut item in others.map(|item| Layer::clone(item)).collect::<Vec<_>>() {
            let local = LOCAL.map(|field| item.admitted_number(field));
            // In a file, that is what tells an item of a box without a layout from a stray `layoutOwner`.
            if !layer.has_layout() {
                item.set_if_absent(Field::LayoutX, 0.0);
            }
            for (axis, start) in Axis::BOTH.into_iter().zip(local) {
                if item.fills(axis) {
                    item.set(axis.size, (layer.number(axis.size) - start).clamp(1.0, MAX_LENGTH));
                }
            }
            items.push(Sized { position: local.into(), ..self.size_alone(item) });
        }
        Sized { layer, position, items }
    }

    fn settle_members(&mut self, group: &Layer) {
        let members: Vec<_> =
            self.document.children(Some(group.id())).map(|it| it.id().clone()).collect();
        members.iter().for_each(|member| settle(self.document, member, self.measure));
    }

    /// The box around a group's members, without its own shift. Hidden ones and connectors count only if there are no others.
    fn extent(&self, group: &Layer) -> Option<Bounds> {
        let around = |all: bool| {
            let members = self.document.children(Some(group.id()));
            let members =
                members.filter(|it| all || !(it.flag(Field::Hidden) || it.is_connector()));
            let boxes = members.filter_map(|member| match member.kind() {
                Kind::Group => Some(self.extent(member)?.moved(member.shift())),
                _ => Some(member.bounds()),
            });
            boxes.reduce(Bounds::union)
        };
        around(false).or_else(|| around(true))
    }

    fn place(&mut self, Sized { mut layer, position, items }: Sized, owner: Option<&Layer>) {
        if let Some(owner) = owner {
            MOVED.into_iter().chain(OFFSET).for_each(|field| layer.assign(field, None));
            let extent =
                (layer.kind() == Kind::Group).then(|| self.extent(&layer).unwrap_or_default());
            let Bounds { x, y, w, h } = extent.unwrap_or(layer.rect());
            let corner = owner.point(XY) + to_owner(position, Point { x: w, y: h }, owner);
            if extent.is_some() {
                layer.add_to(OFFSET, corner - Point { x, y });
            } else {
                corner.in_fields(XY).into_iter().for_each(|(field, at)| layer.set(field, at));
                turn_with(&mut layer, owner);
            }
        }
        items.into_iter().for_each(|item| self.place(item, Some(&layer)));
        self.document.set_row(Arc::new(layer));
    }
}

fn takes_space(item: &Layer) -> bool {
    item.joins_flow() && !item.flag(Field::Hidden)
}

pub(crate) fn angle_of(owner: &Layer) -> f64 {
    if owner.kind() == Kind::Frame { 0.0 } else { owner.number(Field::Rot) }
}

/// Where an item's corner is, from its owner's, once the owner's rotation has carried it round.
fn to_owner(local: Point, size: Point, owner: &Layer) -> Point {
    turned(local, size, owner, angle_of(owner))
}

/// The inverse of [`to_owner`].
pub(crate) fn to_local(corner: Point, size: Point, owner: &Layer) -> Point {
    turned(corner, size, owner, -angle_of(owner))
}

fn turned(corner: Point, size: Point, owner: &Layer, degrees: f64) -> Point {
    if degrees == 0.0 {
        return corner;
    }
    let (sin, cos) = degrees.to_radians().sin_cos();
    let centred = Point { x: (owner.rect().w - size.x) / 2.0, y: (owner.rect().h - size.y) / 2.0 };
    let Point { x, y } = corner - centred;
    let corner = [centred.x + x * cos - y * sin, centred.y + x * sin + y * cos];
    corner.map(|at| (at * 100.0).round() / 100.0).into()
}

/// An item's `rot` includes its owner's, so its own part is then shown in `layoutAngle`.
fn turn_with(item: &mut Layer, owner: &Layer) {
    let stated = item.admitted(Field::LayoutAngle).and_then(|it| it.as_number());
    if stated.is_some() || angle_of(owner) != 0.0 {
        let own = stated.unwrap_or(item.number(Field::Rot));
        item.set(Field::LayoutAngle, own);
        item.set(Field::Rot, 180.0 - (180.0 - own - angle_of(owner)).rem_euclid(360.0));
    }
}
