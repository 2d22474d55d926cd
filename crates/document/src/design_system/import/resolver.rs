//! Reads a DTCG 2025.10 resolver: the file that lists a system's sets and modifiers.

use super::{
    budget::Budget,
    plan::{Choice, Mode, Source},
    report::Report,
};
use crate::Refusal;
use easel_error::Code;
use percent_encoding::percent_decode_str;
use serde_json::Value as Json;
use std::collections::BTreeSet;

const MAX_NESTING: usize = 16;

pub(super) fn is_resolver(file: &Json) -> bool {
    file["resolutionOrder"].is_array()
}

pub(super) fn choices<'a>(
    (name, root): &'a (String, Json),
    files: &'a [(String, Json)],
    budget: &Budget,
    report: &mut Report,
) -> Result<Vec<Choice<'a>>, Refusal> {
    let used = BTreeSet::from([name.clone()]);
    let mut resolver = Resolver { name, root, files, used, budget, report };
    let mut choices = Vec::new();
    for entry in root["resolutionOrder"].as_array().into_iter().flatten() {
        let Some(target) = resolver.target(entry) else { continue };
        // Keys beside a `$ref` replace those of its target.
        let key = |key: &str| entry.get(key).unwrap_or(&target[key]);
        let Some(contexts) = key("contexts").as_object() else {
            let set = if entry.get("sources").is_some() { entry } else { target };
            choices.push(Choice::always(resolver.sources(set, 0)?));
            continue;
        };
        let modes = contexts.iter().map(|(name, list)| {
            Ok(Mode { name: name.clone(), sources: resolver.sources(list, 0)? })
        });
        choices
            .push(Choice::among(modes.collect::<Result<_, Refusal>>()?, key("default").as_str()));
    }
    for (name, _) in files.iter().filter(|(name, _)| !resolver.used.contains(name)) {
        resolver.report.note(name, "Left out: the resolver does not use this file.");
    }
    Ok(choices)
}

struct Resolver<'a, 'b> {
    name: &'a str,
    root: &'a Json,
    files: &'a [(String, Json)],
    used: BTreeSet<String>,
    budget: &'b Budget,
    report: &'b mut Report,
}

impl<'a> Resolver<'a, '_> {
    /// `node` is a list, a set, a reference to either, or tokens.
    fn sources(&mut self, node: &'a Json, depth: usize) -> Result<Vec<Source<'a>>, Refusal> {
        self.budget.spend(self.files.len())?;
        if depth > MAX_NESTING {
            let message = "the resolver's sets refer to each other in a cycle";
            return Err(Refusal::new(Code::InvalidTokens, message));
        }
        let Some(target) = self.target(node) else { return Ok(Vec::new()) };
        let mut sources = Vec::new();
        match target.as_array().or(target["sources"].as_array()) {
            Some(list) => {
                for entry in list {
                    sources.extend(self.sources(entry, depth + 1)?);
                }
            }
            None => sources.push(Source::new(target)),
        }
        if node.get("$ref").is_some() && node.as_object().is_some_and(|keys| keys.len() > 1) {
            sources.push(Source::new(node));
        }
        Ok(sources)
    }

    /// What `node` refers to, or else itself.
    fn target(&mut self, node: &'a Json) -> Option<&'a Json> {
        let Some(written) = node["$ref"].as_str().or(node.as_str()) else { return Some(node) };
        let address = percent_decode_str(written).decode_utf8_lossy();
        let (path, pointer) = address.split_once('#').unwrap_or((&address, ""));
        let file = if path.is_empty() { Some(self.root) } else { self.file(path) };
        let target = file.and_then(|file| file.pointer(pointer));
        if target.is_none() {
            let message = "The resolver needs this, but it is not among the files. Add it.";
            self.report.note(written, message);
        }
        target
    }

    /// Files that were picked one by one have lost their folders, so the end of the path will do.
    fn file(&mut self, path: &str) -> Option<&'a Json> {
        let mut whole: Vec<&str> = self.name.split('/').collect();
        whole.pop();
        for part in path.split('/') {
            match part {
                "." => {}
                ".." => drop(whole.pop()),
                _ => whole.push(part),
            }
        }
        let whole = whole.join("/");
        let ends_it = |name: &str| whole.strip_suffix(name).is_some_and(|it| it.ends_with('/'));
        let fitting = self.files.iter().filter(|(name, _)| *name == whole || ends_it(name));
        let (name, file) = fitting.max_by_key(|(name, _)| name.len())?;
        self.used.insert(name.clone());
        Some(file)
    }
}
