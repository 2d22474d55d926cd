//! Writes pieces as rows, with their groups, masks and pictures.

use std::collections::{HashMap, HashSet};

use base64::{Engine, prelude::BASE64_STANDARD};
use bytes::Bytes;
use easel_access::sha256_hex;
use easel_error::Result;
use easel_picture::parts::{Extract, Parts};
use kurbo::Affine;
use serde_json::Value;

use crate::{
    Layers, Target,
    clip::Mask,
    frame::{Frame, turn},
    piece::{Form, Piece, Row},
    report, tidy,
    walk::Pieces,
};

/// With more pictures than this, those that follow each other become one.
const FEW_PICTURES: usize = 40;
const MAX_PICTURES: usize = 200;
/// Deeper groups are dissolved, which leaves room for the containers around the picture.
const MAX_GROUP_DEPTH: usize = 24;
/// Of all paths, which keeps the layers within what one edit may add.
const MAX_PATH_BYTES: usize = 24 << 20;

/// What all the rows lie in.
pub struct Root {
    /// Starts the id of each.
    pub stem: String,
    pub group: Option<String>,
    /// Fields that each has, such as its `frame`.
    pub shared: Vec<(&'static str, Value)>,
    /// A layer that masks each.
    pub clip: Option<String>,
}

/// The rows, before their pictures are there.
pub struct Plan {
    rows: Vec<(Row, Option<File>)>,
    extracts: Vec<Extract>,
    report: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum File {
    Bitmap(usize),
    Extract(usize),
}

impl Plan {
    pub fn new(found: Pieces, parts: &Parts, target: &Target, root: &Root) -> Result<Self> {
        let Pieces { pieces, group_names, mut findings, transform } = found;
        let pieces = with_few_pictures(pieces)?;
        let mut sizes = vec![0; group_names.len()];
        pieces.iter().flat_map(|it| &it.groups).for_each(|group| sizes[*group] += 1);
        let mut writer = Writer {
            plan: Self { rows: Vec::new(), extracts: Vec::new(), report: Vec::new() },
            target,
            root,
            group_ids: HashMap::new(),
            masks: Vec::new(),
        };
        let all = pieces.len();
        let clipped: HashSet<usize> = pieces.iter().filter_map(|it| it.mask?.group).collect();
        for mut piece in pieces {
            let (mut parent, mut around, mut depth) = (root.group.clone(), all, 0);
            let mut mask_parent = parent.clone();
            for &group in &piece.groups {
                // A group without a name is kept only if it tells some layers from others, or keeps them with their clip.
                let outer = std::mem::replace(&mut around, sizes[group]);
                let has_use = around < outer && (around > 1 || clipped.contains(&group));
                if (has_use || !group_names[group].is_empty()) && depth < MAX_GROUP_DEPTH {
                    parent = Some(writer.group(group, &group_names[group], parent.as_deref()));
                    depth += 1;
                }
                if piece.mask.is_some_and(|it| it.group == Some(group)) {
                    mask_parent.clone_from(&parent);
                }
            }
            let clip = piece.mask.map(|it| writer.mask(it, mask_parent.as_deref()));
            if let Some(reason) = piece.reason() {
                let mut names = piece.groups.iter().rev().map(|it| &group_names[*it]);
                let outer = names.find(|it| !it.is_empty()).filter(|_| piece.name.is_empty());
                piece.name = outer.cloned().unwrap_or(piece.name);
                findings.pictures.push((reason, piece.name.clone()));
            }
            writer.piece(piece, parent.as_deref(), clip, transform);
        }
        writer.plan.check_size()?;
        Ok(Self { report: findings.report(parts), ..writer.plan })
    }

    fn check_size(&self) -> Result<()> {
        let rows = self.rows.iter().map(|(row, _)| &row.0);
        let paths = rows.filter_map(|row| row.get("path")?.as_str());
        match paths.map(str::len).sum() {
            ..=MAX_PATH_BYTES => Ok(()),
            _ => Err(report::too_detailed()),
        }
    }

    pub fn extracts(&self) -> Vec<Extract> {
        self.extracts.clone()
    }

    /// A file goes in once, as a data URI. Other rows name it by its checksum.
    pub fn finish(self, bitmaps: &[Bytes], extracts: &[Bytes]) -> Layers {
        let is_editable = |(row, file): &(Row, _)| {
            !matches!(file, Some(File::Extract(_))) && row.0["kind"] != "group"
        };
        let has_editable = self.rows.iter().any(is_editable) || extracts.len() > 1;
        let mut checksums = HashMap::new();
        let with_picture = |(mut row, file): (Row, Option<File>)| {
            let Some(file) = file else { return row };
            let bytes = match file {
                File::Bitmap(index) => &bitmaps[index],
                File::Extract(index) => &extracts[index],
            };
            row.set("image", checksums.get(&file).cloned().unwrap_or_else(|| data_uri(bytes)));
            checksums.entry(file).or_insert_with(|| sha256_hex(bytes));
            row
        };
        let rows = self.rows.into_iter().map(with_picture).collect();
        Layers { rows, report: self.report, has_editable }
    }
}

/// A picture's format is told from its bytes.
pub fn data_uri(file: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(file))
}

fn with_few_pictures(mut pieces: Vec<Piece>) -> Result<Vec<Piece>> {
    let count = |pieces: &[Piece]| {
        let bitmap =
            |it: &Piece| if let Form::Bitmap(_, file) = it.form { Some(file) } else { None };
        let bitmaps: HashSet<usize> = pieces.iter().filter_map(bitmap).collect();
        bitmaps.len() + pieces.iter().filter_map(Piece::reason).count()
    };
    if count(&pieces) > FEW_PICTURES {
        let reason_of = |piece: &Piece| piece.reason().filter(|_| piece.blend.is_none());
        let mut rest = std::mem::take(&mut pieces).into_iter().peekable();
        while let Some(piece) = rest.next() {
            let Some(reason) = reason_of(&piece) else {
                pieces.push(piece);
                continue;
            };
            let alike = std::iter::from_fn(|| rest.next_if(|it| reason_of(it) == Some(reason)));
            pieces.extend(Piece::merged([piece].into_iter().chain(alike).collect(), reason));
        }
    }
    match count(&pieces) {
        ..=MAX_PICTURES => Ok(pieces),
        count => Err(report::too_large(&format!(
            "would need {count} pictures among its layers, and at most {MAX_PICTURES} are made"
        ))),
    }
}

struct Writer<'a> {
    plan: Plan,
    target: &'a Target,
    root: &'a Root,
    group_ids: HashMap<usize, String>,
    masks: Vec<(Mask, String)>,
}

impl Writer<'_> {
    /// Gives its id.
    fn push(
        &mut self,
        mut row: Row,
        name: &str,
        group: Option<&str>,
        file: Option<File>,
    ) -> String {
        let id = format!("{}-{}", self.root.stem, self.plan.rows.len() + 1);
        row.0.shift_insert(0, "id".to_owned(), id.as_str().into());
        row.set_if(!name.is_empty(), "name", name);
        row.set_if(group.is_some(), "group", group);
        self.root.shared.iter().for_each(|(name, value)| row.set(name, value.clone()));
        self.plan.rows.push((row, file));
        id
    }

    fn group(&mut self, number: usize, name: &str, parent: Option<&str>) -> String {
        let known = self.group_ids.get(&number).cloned();
        let id = known.unwrap_or_else(|| self.push(Row::of_kind("group"), name, parent, None));
        self.group_ids.insert(number, id.clone());
        id
    }

    fn mask(&mut self, mask: Mask, group: Option<&str>) -> String {
        if let Some((_, id)) = self.masks.iter().find(|it| it.0 == mask) {
            return id.clone();
        }
        let id = self.push(mask.row(self.target.degrees), "Clip", group, None);
        self.masks.push((mask, id.clone()));
        id
    }

    /// `transform` takes the SVG's coordinates to the canvas.
    fn piece(
        &mut self,
        piece: Piece,
        group: Option<&str>,
        clip: Option<String>,
        transform: Affine,
    ) {
        let clip = clip.or_else(|| self.root.clip.clone());
        let (rows, file, opacity) = match piece.form {
            Form::Shape(rows) | Form::Text(rows) => (rows, None, piece.opacity),
            Form::Bitmap(row, file) => (vec![row], Some(File::Bitmap(file)), piece.opacity),
            Form::Picture(_) => {
                let file = File::Extract(self.plan.extracts.len());
                (vec![self.picture(piece.addresses, piece.bounds, transform)], Some(file), 1.0)
            }
        };
        let opacity = tidy(100.0 * opacity * self.target.opacity);
        for mut row in rows {
            row.set_if(opacity < 100.0, "opacity", opacity);
            row.set_if(piece.blend.is_some(), "blend", piece.blend.as_deref());
            row.set_if(clip.is_some(), "clip", clip.as_deref());
            self.push(row, &piece.name, group, file);
        }
    }

    fn picture(
        &mut self,
        addresses: Vec<Vec<usize>>,
        bounds: kurbo::Rect,
        transform: Affine,
    ) -> Row {
        let degrees = self.target.degrees;
        // A turned box moves to whole pixels as a whole.
        let frame =
            Frame::around(if degrees == 0.0 { bounds } else { bounds.inflate(1.0, 1.0) }, degrees);
        let to_layer = frame.to_canvas().inverse();
        let clips = self.target.clips.iter().map(|it| (to_layer * turn(degrees) * it).to_svg());
        self.plan.extracts.push(Extract {
            addresses,
            size: [frame.size().width, frame.size().height],
            transform: (to_layer * transform).as_coeffs(),
            clips: clips.collect(),
        });
        let mut row = frame.row("image");
        row.set("fit", "fill");
        row
    }
}
