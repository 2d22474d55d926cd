//! Which fields a row has. A row keeps only their values, in the order of their declaration.

use super::Field;

const WORDS: usize = Field::ALL.len().div_ceil(64);

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct FieldSet([u64; WORDS]);

impl FieldSet {
    #[inline]
    pub fn contains(&self, field: Field) -> bool {
        self.0[field as usize / 64] & bit(field) != 0
    }

    /// How many of the set come before `field`.
    #[inline]
    pub fn rank(&self, field: Field) -> usize {
        let word = field as usize / 64;
        let earlier: u32 = self.0[..word].iter().map(|bits| bits.count_ones()).sum();
        (earlier + (self.0[word] & (bit(field) - 1)).count_ones()) as usize
    }

    pub fn insert(&mut self, field: Field) {
        self.0[field as usize / 64] |= bit(field);
    }

    pub fn toggle(&mut self, field: Field) {
        self.0[field as usize / 64] ^= bit(field);
    }

    pub fn iter(mut self) -> impl Iterator<Item = Field> {
        std::iter::from_fn(move || {
            let word = self.0.iter().position(|&bits| bits != 0)?;
            let field = Field::ALL[word * 64 + self.0[word].trailing_zeros() as usize];
            self.toggle(field);
            Some(field)
        })
    }
}

#[inline]
fn bit(field: Field) -> u64 {
    1 << (field as usize % 64)
}
