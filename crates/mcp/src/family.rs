//! Sorts the names that clients and models report into families, for the activity screens.

const OTHER: &str = "other";

/// Words that may follow any stem. `#` stands for a digit here and in the table.
const COMMON_WORDS: &str = "# cli client mcp";

/// Family, stems, vendors, further words. Lists are separated by spaces.
///
/// A name matches if it starts with an optional vendor, then a stem, and then ends or goes on with
/// one of the words. The word `*` lets anything follow; a vendor marked `!` also matches alone.
#[rustfmt::skip]
const FAMILIES: &[[&str; 4]] = &[
    ["claude", "claude", "anthropic!", "code desktop ai opus sonnet haiku"],
    ["codex", "codex", "openai", "app"],
    ["gemini", "gemini", "google!", "code"],
    ["qwen", "qwen", "alibaba!", "code"],
    ["glm", "glm", "zhipu! zhipuai! zai!", "code"],
    ["deepseek", "deepseek", "", "ai code chat reasoner r# v#"],
    ["jev", "jev", "typesafe! typesafeai!", "agent model latest"],
    ["laya", "laya", "nandhakishorm", "agent model coreml mlx browser small large base tiny"],
    ["kolibri", "kolibri", "alephalpha", "agent model origin a#"],
    ["mistral", "mistral ministral codestral devstral pixtral mixtral voxtral", "mistralai", "ai vibe agent small medium large nemo latest"],
    ["mistral", "vibe lechat", "", "code agent"],
    ["roo", "roo", "", "code agent"],
    ["cursor", "cursor", "", "agent ide vscode"],
    ["copilot", "copilot", "github vscode", "agent"],
    ["opencode", "opencode", "", "agent"],
    ["cline", "cline", "", "agent"],
    ["windsurf", "windsurf", "", "agent"],
    ["openclaw", "openclaw", "", "agent"],
    ["aider", "aider", "", "agent"],
    ["vscode", "vscode visualstudiocode", "", "agent"],
    ["goose", "goose", "block", "agent desktop"],
    ["continue", "continue", "", "agent dev"],
    ["amazon-q", "amazonq awsq", "", "agent developer"],
    ["droid", "droid", "factory", "agent"],
    ["llama", "llama", "meta metallama", "agent"],
    ["kimi", "kimi", "moonshot moonshotai", "code coding agent k#"],
    ["grok", "grok", "xai", "code agent"],
    ["openai", "gpt# o1 o3 o4", "openai!", "*"],
];

pub fn of_client(name: Option<&str>) -> &'static str {
    name.and_then(find).unwrap_or(OTHER)
}

pub fn of_model(model: &str, provider: Option<&str>) -> &'static str {
    [Some(model), model.rsplit('/').next(), provider]
        .into_iter()
        .flatten()
        .find_map(find)
        .unwrap_or(OTHER)
}

fn find(name: &str) -> Option<&'static str> {
    let mut name = name.to_ascii_lowercase();
    name.retain(|c| c.is_ascii_alphanumeric());
    FAMILIES.iter().find(|row| matches(row, &name)).map(|[family, ..]| *family)
}

fn matches([_, stems, vendors, words]: &[&str; 4], name: &str) -> bool {
    if vendors.split_whitespace().any(|vendor| vendor.strip_suffix('!') == Some(name)) {
        return true;
    }
    let ends_well = |rest: &str| {
        let mut words = COMMON_WORDS.split_whitespace().chain(words.split_whitespace());
        rest.is_empty() || words.any(|word| word == "*" || strip(rest, word).is_some())
    };
    vendors
        .split_whitespace()
        .filter_map(|vendor| name.strip_prefix(vendor.trim_end_matches('!')))
        .chain([name])
        .any(|rest| stems.split_whitespace().filter_map(|stem| strip(rest, stem)).any(ends_well))
}

fn strip<'a>(text: &'a str, pattern: &str) -> Option<&'a str> {
    match pattern.strip_suffix('#') {
        Some(letters) => text.strip_prefix(letters)?.strip_prefix(|c: char| c.is_ascii_digit()),
        None => text.strip_prefix(pattern),
    }
}
