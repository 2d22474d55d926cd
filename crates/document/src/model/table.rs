//! A sparse array whose clones share what they have in common.
//!
//! A write copies the nodes on its way, and each copy counts a reference to all that the node holds.
//! With the 32 or 64 entries of a general persistent map, that is most of what an edit costs.

use std::sync::Arc;

pub(crate) type Slot = u32;

const BITS: u32 = 3;
const WIDTH: usize = 1 << BITS;

#[derive(Debug, Clone)]
pub(crate) struct Table<T> {
    root: Option<Arc<Node<T>>>,
    /// The levels of branches above the leaves.
    height: u32,
}

#[derive(Debug, Clone)]
struct Node<T> {
    /// No entry below has a higher mark.
    mark: u64,
    content: Content<T>,
}

#[derive(Debug, Clone)]
enum Content<T> {
    Leaves([Option<T>; WIDTH]),
    Branches([Option<Arc<Node<T>>>; WIDTH]),
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { root: None, height: 0 }
    }
}

impl<T: Clone> Table<T> {
    pub fn get(&self, slot: Slot) -> Option<&T> {
        let (mut node, mut level) =
            (self.root.as_ref().filter(|_| self.reaches(slot))?, self.height);
        loop {
            match &node.content {
                Content::Leaves(leaves) => return leaves[digit(slot, 0)].as_ref(),
                Content::Branches(branches) => node = branches[digit(slot, level)].as_ref()?,
            }
            level -= 1;
        }
    }

    pub fn set(&mut self, slot: Slot, entry: Option<T>) {
        self.set_marked(slot, entry, 0);
    }

    pub fn set_marked(&mut self, slot: Slot, entry: Option<T>, mark: u64) {
        while !self.reaches(slot) {
            self.grow();
        }
        let (mut link, mut level) = (&mut self.root, self.height);
        loop {
            let node = Arc::make_mut(link.get_or_insert_with(|| Node::empty(level)));
            node.mark = node.mark.max(mark);
            match &mut node.content {
                Content::Leaves(leaves) => return leaves[digit(slot, 0)] = entry,
                Content::Branches(branches) => link = &mut branches[digit(slot, level)],
            }
            level -= 1;
        }
    }

    /// Every entry with at least this mark, and those that share a leaf with one.
    pub fn marked_from(&self, mark: u64) -> Vec<(Slot, &T)> {
        let mut found = Vec::new();
        let mut pending: Vec<(Slot, &Node<T>)> =
            self.root.iter().map(|root| (0, &**root)).collect();
        while let Some((prefix, node)) = pending.pop() {
            match &node.content {
                _ if node.mark < mark => {}
                Content::Leaves(leaves) => found.extend(numbered(prefix, leaves)),
                Content::Branches(branches) => {
                    pending
                        .extend(numbered(prefix, branches).map(|(prefix, node)| (prefix, &**node)));
                }
            }
        }
        found
    }

    /// The slots whose entries may differ. It skips all that the two tables share.
    pub fn unshared(&self, other: &Self) -> Vec<Slot> {
        let (mut ours, mut theirs) = (self.clone(), other.clone());
        while ours.height != theirs.height {
            if ours.height < theirs.height { ours.grow() } else { theirs.grow() }
        }
        let (mut found, mut pending) = (Vec::new(), vec![(0, [&ours.root, &theirs.root])]);
        while let Some((prefix, links)) = pending.pop() {
            let [a, b] = links.map(|link| link.as_ref().map(Arc::as_ptr));
            let Some(node) = links.into_iter().flatten().next().filter(|_| a != b) else {
                continue;
            };
            let slots = prefix << BITS..(prefix + 1) << BITS;
            match node.content {
                Content::Leaves(_) => found.extend(slots),
                Content::Branches(_) => {
                    pending.extend(slots.rev().map(|slot| (slot, links.map(|it| branch(it, slot)))))
                }
            }
        }
        found
    }

    fn reaches(&self, slot: Slot) -> bool {
        u64::from(slot) >> (BITS * (self.height + 1)) == 0
    }

    fn grow(&mut self) {
        self.height += 1;
        self.root = self.root.take().map(|old| {
            let (mark, mut branches) = (old.mark, [const { None }; WIDTH]);
            branches[0] = Some(old);
            Arc::new(Node { mark, content: Content::Branches(branches) })
        });
    }
}

impl<T> Node<T> {
    fn empty(level: u32) -> Arc<Self> {
        let content = match level {
            0 => Content::Leaves(Default::default()),
            _ => Content::Branches(Default::default()),
        };
        Arc::new(Self { mark: 0, content })
    }
}

fn branch<T>(link: &Option<Arc<Node<T>>>, slot: Slot) -> &Option<Arc<Node<T>>> {
    match link.as_ref().map(|node| &node.content) {
        Some(Content::Branches(branches)) => &branches[digit(slot, 0)],
        _ => link,
    }
}

fn digit(slot: Slot, level: u32) -> usize {
    (slot >> (BITS * level)) as usize % WIDTH
}

fn numbered<T>(prefix: Slot, entries: &[Option<T>]) -> impl Iterator<Item = (Slot, &T)> {
    entries.iter().zip(prefix << BITS..).filter_map(|(entry, slot)| Some((slot, entry.as_ref()?)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{collection::vec, option, prelude::*, test_runner::RngSeed};
    use std::collections::BTreeMap;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn each_clone_keeps_what_a_plain_map_held_then(
            writes in vec((prop_oneof![0..20u32, 0..60_000u32], option::of(1..100u64)), 1..60),
        ) {
            let (mut table, mut map, mut states) = (Table::default(), BTreeMap::new(), Vec::new());
            for &(slot, entry) in &writes {
                table.set_marked(slot, entry, entry.unwrap_or(0));
                map.insert(slot, entry);
                states.push((table.clone(), map.clone()));
            }
            for (table, map) in states {
                for (slot, _) in &writes {
                    prop_assert_eq!(table.get(*slot).copied(), map.get(slot).copied().flatten());
                }
                let is_high = |(_, entry): &(Slot, &u64)| **entry >= 50;
                let found: BTreeMap<_, _> = table.marked_from(50).into_iter().filter(is_high).collect();
                let held = map.iter().filter_map(|(slot, entry)| Some((*slot, entry.as_ref()?)));
                prop_assert_eq!(found, held.filter(is_high).collect::<BTreeMap<_, _>>());
            }
        }
    }
}
