//! Combines modes into themes, leaving out those that change no colour or font.

use super::{
    super::tokens::MAX_THEMES,
    budget::Budget,
    gather::{Tokens, modes_of},
    plan::{Choice, Mode, Source, sources},
    reading::Reading,
    report::Report,
};
use crate::{Refusal, refusal::excerpt};
use std::collections::{BTreeSet, HashSet};

pub(super) struct Theme {
    pub name: String,
    pub reading: Reading,
}

/// At least one, the default first.
pub(super) fn themes<'a>(
    mut choices: Vec<Choice<'a>>,
    budget: &Budget,
    report: &mut Report,
) -> Result<Vec<Theme>, Refusal> {
    choices.push(inline_modes(&sources(&choices, &vec![0; choices.len()]), budget)?);
    let read = |picks: &[usize]| {
        budget.spend(picks.len())?;
        Reading::of(&Tokens::gather(&sources(&choices, picks), budget)?, budget)
    };
    let defaults = vec![0; choices.len()];
    let first = read(&defaults)?;
    // Each theme as the mode that it takes from each choice. Those that change one choice come first.
    let mut themes = vec![(defaults.clone(), first)];
    let mut changes: Vec<(usize, usize)> = Vec::new();
    for (index, choice) in choices.iter().enumerate() {
        for (pick, mode) in choice.0.iter().enumerate().skip(1) {
            if themes.len() == MAX_THEMES {
                report.note(&mode.name, too_many());
                continue;
            }
            let mut picks = defaults.clone();
            picks[index] = pick;
            let reading = read(&picks)?;
            if reading.entries != themes[0].1.entries {
                changes.push((index, pick));
                themes.push((picks, reading));
            }
        }
    }
    let varied: BTreeSet<usize> = changes.iter().map(|(index, _)| *index).collect();
    let name = |picks: &[usize]| {
        let names = varied.iter().map(|&index| choices[index].0[picks[index]].name.as_str());
        excerpt(&Vec::from_iter(names).join(" / "))
    };
    let mut next = 1;
    while let Some((base, _)) = themes.get(next) {
        let base = base.clone();
        let last_changed = base.iter().rposition(|pick| *pick > 0);
        for &(index, pick) in changes.iter().filter(|(index, _)| Some(*index) > last_changed) {
            let mut picks = base.clone();
            picks[index] = pick;
            if themes.len() == MAX_THEMES {
                report.note(&name(&picks), too_many());
            } else {
                let reading = read(&picks)?;
                themes.push((picks, reading));
            }
        }
        next += 1;
    }
    let mut taken = HashSet::new();
    let named = themes.into_iter().enumerate().map(|(index, (picks, reading))| {
        let mut name = name(&picks);
        while !taken.insert(name.clone()) {
            name = format!("{name} {}", index + 1);
        }
        Theme { name, reading }
    });
    Ok(named.collect())
}

fn too_many() -> String {
    format!("Left out: a design system has at most {MAX_THEMES} themes.")
}

/// The modes that tokens list in their own `$extensions`.
fn inline_modes<'a>(sources: &[Source<'a>], budget: &Budget) -> Result<Choice<'a>, Refusal> {
    let tokens = Tokens::gather(sources, budget)?;
    let mut modes = vec![Mode { name: "default".to_owned(), sources: Vec::new() }];
    let mut seen = HashSet::new();
    for listed in tokens.by_path.values().filter_map(|token| modes_of(token.node)) {
        budget.spend(listed.len())?;
        for name in listed.keys().filter(|name| seen.insert(*name)) {
            budget.spend(sources.len())?;
            let in_mode = |source: &Source<'a>| Source { mode: Some(name), ..*source };
            modes.push(Mode { name: name.clone(), sources: sources.iter().map(in_mode).collect() });
        }
    }
    Ok(Choice::among(modes, None))
}
