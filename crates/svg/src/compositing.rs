//! Opacity and blending. An SVG's group is drawn by itself and then laid on; each of Easel's layers is laid on alone.
//!
//! That comes to the same for pieces that do not overlap, so only those that do are merged into pictures.

use crate::{
    piece::{Form, Piece},
    polyline::shrunk,
    report::Reason,
};

/// How many pairs of lines are compared for one SVG. After that, pieces overlap if their bounds do.
const MAX_COMPARISONS: usize = 4_000_000;
/// How many pairs of bounds. After that, all pieces overlap.
const MAX_BOUNDS_COMPARISONS: usize = 50_000_000;
/// How many shapes are tried as the one that a blended piece lies on.
const MAX_GROUNDS: usize = 64;

pub struct Compositor {
    comparisons_left: usize,
    bounds_compared: usize,
}

impl Compositor {
    pub fn new() -> Self {
        Self { comparisons_left: MAX_COMPARISONS, bounds_compared: 0 }
    }

    /// The pieces of a group that is drawn by itself, as they must be to look the same without it.
    /// `reason` is why overlapping ones stay a picture, if the group is see-through.
    pub fn isolate(
        &mut self,
        pieces: Vec<Piece>,
        opacity: f64,
        blend: Option<&str>,
        reason: Reason,
    ) -> Vec<Piece> {
        let is_laid_on_whole = opacity < 1.0 || blend.is_some();
        let needs_group: Vec<bool> = (0..pieces.len())
            .map(|index| is_laid_on_whole || blends_with_outside(&pieces[index], &pieces[..index]))
            .collect();
        if !needs_group.contains(&true) {
            return pieces;
        }
        let reason = if opacity < 1.0 { reason } else { Reason::Blend };
        let mut sets: Vec<(bool, Vec<Piece>)> =
            pieces.iter().map(|_| (false, Vec::new())).collect();
        let tops = self.tops_of_overlapping(&pieces);
        for (top, needs) in tops.iter().zip(needs_group) {
            sets[*top].0 |= needs;
        }
        for (index, (piece, top)) in pieces.into_iter().zip(tops).enumerate() {
            let place = if sets[top].0 { top } else { index };
            sets[place].1.push(piece);
        }
        let settle = |(needs_group, mut set): (bool, Vec<Piece>)| {
            let is_layered = |it: &Piece| matches!(&it.form, Form::Shape(rows) if rows.len() > 1);
            let must_merge = set.len() > 1 || (is_laid_on_whole && set.iter().any(is_layered));
            let mut piece = if must_merge { Piece::merged(set, reason) } else { set.pop() }?;
            if needs_group {
                piece.blend = blend.map(str::to_owned);
                piece.is_opaque &= !is_laid_on_whole;
            }
            Some(piece)
        };
        sets.into_iter().filter_map(settle).collect()
    }

    /// For each piece, the highest that it overlaps, directly or through others.
    fn tops_of_overlapping(&mut self, pieces: &[Piece]) -> Vec<usize> {
        let mut tops = vec![usize::MAX; pieces.len()];
        let mut loose: Vec<usize> = (0..pieces.len()).collect();
        while let Some(top) = loose.pop() {
            let mut reached = vec![top];
            while let Some(index) = reached.pop() {
                tops[index] = top;
                reached
                    .extend(loose.extract_if(.., |it| self.overlap(&pieces[index], &pieces[*it])));
            }
        }
        tops
    }

    fn overlap(&mut self, a: &Piece, b: &Piece) -> bool {
        self.bounds_compared += 1;
        if self.bounds_compared > MAX_BOUNDS_COMPARISONS {
            return true;
        } else if !shrunk(a.bounds).overlaps(shrunk(b.bounds)) {
            return false;
        }
        let Some((a, b)) = a.ink.as_ref().zip(b.ink.as_ref()) else { return true };
        let Some(left) = self.comparisons_left.checked_sub(a.line_count() * b.line_count()) else {
            return true;
        };
        self.comparisons_left = left;
        a.touches(b)
    }
}

/// As a layer, a blended piece would also mix with what lies behind its group, unless something `below` hides that.
fn blends_with_outside(piece: &Piece, below: &[Piece]) -> bool {
    let is_around = |it: &&Piece| it.is_opaque && it.bounds.contains_rect(shrunk(piece.bounds));
    let covers = |it: &Piece| it.ink.as_ref().is_some_and(|ink| ink.covers(piece.bounds));
    match piece.blend.as_deref() {
        None => false,
        // Layers do not have this mode at all.
        Some("plus-lighter") => true,
        Some(_) => !below.iter().filter(is_around).take(MAX_GROUNDS).any(covers),
    }
}
