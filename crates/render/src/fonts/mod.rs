//! The faces that text is set in: Easel's own, a project's, and the system's.

mod face;
mod families;
mod language;
mod names;
mod pictures;
mod system;

use std::{
    collections::BTreeSet,
    path::PathBuf,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU64, Ordering},
    },
};

use easel_document::Opaque;
use parking_lot::Mutex;
use parley::{
    FontContext, LayoutContext,
    fontique::{Blob, Collection, FontInfoOverride, SourceCache},
};

use self::system::{Coverage, SystemFonts};
pub(crate) use self::{
    face::Face,
    language::{Language, package_for},
};
pub use self::{
    face::{FontFile, FontInfo, probe_font},
    names::FaceName,
};

const SANS: usize = 0;
const DISPLAY: usize = 1;
const MONO: usize = 2;
const EMOJI: usize = 3;
const ROLES: [&str; 3] = ["sans", "display", "mono"];

/// The files of the families that every document can count on.
#[derive(Clone, Copy)]
pub struct Typefaces {
    pub sans: &'static [&'static [u8]],
    pub display: &'static [&'static [u8]],
    pub mono: &'static [&'static [u8]],
    pub emoji: &'static [&'static [u8]],
    pub stand_ins: &'static [StandIn],
}

/// A family whose letters are as wide as those of others, so that lines break in the same places without those.
pub struct StandIn {
    pub replaces: &'static [&'static str],
    pub files: &'static [&'static [u8]],
}

/// Cheap to clone. Keep one for as long as its files stay the same: text layouts are cached under it.
#[derive(Clone)]
pub struct Fonts(Opaque<Library>);

struct Library {
    id: u64,
    embedded: Arc<Embedded>,
    /// In the order of their stated families.
    brand: Vec<Face>,
    catalog: OnceLock<Catalog>,
    fingerprint: OnceLock<String>,
    system: Option<Arc<SystemFonts>>,
    /// Shapers at rest: those that know only the catalog, and those that know the system's fonts too.
    idle: [Mutex<Vec<Shaper>>; 2],
}

/// Read when a text first needs them, so that an idle server keeps none of their pages in memory.
struct Embedded {
    files: Typefaces,
    families: OnceLock<Vec<Vec<Face>>>,
}

struct Catalog {
    /// The four embedded families, the stand-ins, then the brand's.
    families: Vec<Vec<Face>>,
    coverage: Vec<Option<Coverage>>,
}

impl Embedded {
    fn families(&self) -> &[Vec<Face>] {
        let Typefaces { sans, display, mono, emoji, stand_ins } = self.files;
        let read = |file: &&'static [u8]| Face::read(Blob::new(Arc::new(*file))).ok();
        self.families.get_or_init(|| {
            let stand_ins = stand_ins.iter().map(|it| it.files);
            let families = [sans, display, mono, emoji].into_iter().chain(stand_ins);
            families.map(|files| files.iter().filter_map(read).collect()).collect()
        })
    }
}

pub(crate) struct Shaper {
    pub fonts: FontContext,
    pub layouts: LayoutContext<()>,
}

/// The families to try for a text, best first, under the names that a [`Shaper`] knows.
pub(crate) struct Stack {
    pub families: Vec<String>,
    pub uses_system: bool,
}

/// What a text asks of its fonts.
pub(crate) struct Needs {
    /// Its characters other than ASCII.
    unusual: BTreeSet<char>,
    language: Option<Language>,
}

impl Needs {
    pub fn of(text: &str) -> Self {
        let unusual: BTreeSet<char> = text.chars().filter(|it| !it.is_ascii()).collect();
        let language = (!unusual.is_empty()).then(|| Language::of(text)).flatten();
        Self { unusual, language }
    }
}

impl std::fmt::Debug for Fonts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Fonts").field("brand", &self.brand_families()).finish_non_exhaustive()
    }
}

impl Fonts {
    pub fn new(files: Typefaces) -> Self {
        Self::assemble(Arc::new(Embedded { files, families: OnceLock::new() }), Vec::new(), None)
    }

    #[must_use]
    pub fn with_system_folders(&self, folders: Vec<PathBuf>) -> Self {
        let system = Some(Arc::new(SystemFonts::new(folders)));
        Self::assemble(self.0.embedded.clone(), self.0.brand.clone(), system)
    }

    /// These fonts with a project's files in place of any brand's before. Files that cannot be read are left out.
    #[must_use]
    pub fn with_brand<F: Into<Arc<[u8]>>>(&self, files: impl IntoIterator<Item = F>) -> Self {
        self.with_brand_files(files.into_iter().filter_map(|it| FontFile::read(it).ok()).collect())
    }

    /// Like [`Fonts::with_brand`], for files that have been read.
    #[must_use]
    pub fn with_brand_files(&self, files: Vec<FontFile>) -> Self {
        if files.is_empty() && self.0.brand.is_empty() {
            return self.clone();
        }
        let mut brand: Vec<Face> = files.into_iter().map(|file| file.0).collect();
        brand.sort_by(|a, b| a.info.stated_family.cmp(&b.info.stated_family));
        Self::assemble(self.0.embedded.clone(), brand, self.0.system.clone())
    }

    pub fn brand_families(&self) -> Vec<String> {
        let families: BTreeSet<_> = self.0.brand.iter().map(|face| &face.info.family).collect();
        families.into_iter().cloned().collect()
    }

    pub fn has_brand_family(&self, name: &str) -> bool {
        self.0.brand.iter().any(|face| face.info.is_named(name))
    }

    /// `@font-face` rules. A file's URL is the prefix followed by its key.
    ///
    /// Fragments name each file as `easel-<key>`. Pages can use `easel-sans`, `easel-display`, `easel-mono` and the brand's families.
    pub fn stylesheet(&self, url_prefix: &str) -> String {
        let mut rules = String::new();
        for (index, faces) in
            self.catalog().families.iter().enumerate().filter(|(index, _)| *index != EMOJI)
        {
            for Face { key, info, .. } in faces {
                let source = format!("src:url(\"{url_prefix}{key}\");font-display:block");
                let family = ROLES
                    .get(index)
                    .map_or_else(|| css_string(&info.family), |role| format!("easel-{role}"));
                let weight =
                    if info.variable { "1 1000".to_owned() } else { info.weight.to_string() };
                let style = if info.italic { "italic" } else { "normal" };
                rules += &format!("@font-face{{font-family:easel-{key};{source}}}\n");
                rules += &format!(
                    "@font-face{{font-family:{family};font-weight:{weight};font-style:{style};{source}}}\n"
                );
            }
        }
        rules
    }

    /// The file that [`Fonts::stylesheet`] names by this key.
    pub fn file(&self, key: &str) -> Option<&[u8]> {
        self.faces().find(|face| face.key == key).map(|face| face.data.data())
    }

    fn assemble(
        embedded: Arc<Embedded>,
        brand: Vec<Face>,
        system: Option<Arc<SystemFonts>>,
    ) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Self(Opaque::new(Library {
            id,
            embedded,
            brand,
            catalog: OnceLock::new(),
            fingerprint: OnceLock::new(),
            system,
            idle: Default::default(),
        }))
    }

    fn catalog(&self) -> &Catalog {
        self.0.catalog.get_or_init(|| {
            let families = [self.0.embedded.families(), &families::by_name(&self.0.brand)].concat();
            let mut collection = register(&families, face::empty_collection());
            let coverage = (0..families.len()).map(|index| {
                Coverage::of(&private_name(index), &mut collection, &mut SourceCache::default())
            });
            Catalog { coverage: coverage.collect(), families }
        })
    }

    pub(crate) fn id(&self) -> u64 {
        self.0.id
    }

    fn faces(&self) -> impl Iterator<Item = &Face> {
        self.catalog().families.iter().flatten()
    }

    pub(crate) fn face_of(&self, font: &parley::FontData) -> Option<&Face> {
        self.faces().find(|face| face.data.id() == font.data.id())
    }

    /// Whether text that asks for this role or family gets it, or a stand-in for it.
    pub(crate) fn has_family(&self, name: &str) -> bool {
        self.own_family(name).is_some() || self.system_family(name).is_some()
    }

    /// The name of the family that draws text which asks for this one.
    pub(crate) fn drawn_family(&self, name: &str) -> String {
        let own =
            self.own_family(name).or_else(|| self.system_family(name).is_none().then_some(SANS));
        let face = own.and_then(|index| self.catalog().families[index].first());
        face.map_or(name, |face| &face.info.family).to_owned()
    }

    fn own_family(&self, name: &str) -> Option<usize> {
        let is_named = |faces: &Vec<Face>| {
            faces.first().is_some_and(|face| face.info.family.eq_ignore_ascii_case(name))
        };
        match name {
            "" | "sans" | "sans-serif" => Some(SANS),
            "display" | "serif" => Some(DISPLAY),
            "mono" | "monospace" => Some(MONO),
            _ => self.catalog().families.iter().rposition(is_named).or_else(|| self.stand_in(name)),
        }
    }

    fn stand_in(&self, name: &str) -> Option<usize> {
        let replaces = |it: &StandIn| it.replaces.iter().any(|it| it.eq_ignore_ascii_case(name));
        let index = self.0.embedded.files.stand_ins.iter().position(replaces)?;
        self.system_family(name).is_none().then_some(EMOJI + 1 + index)
    }

    fn system_family(&self, name: &str) -> Option<&Coverage> {
        self.0.system.as_ref()?.installed().family(name)
    }

    /// The family that was asked for, then what it takes to draw the rest of a text.
    pub(crate) fn stack(&self, name: &str, needs: &Needs) -> Stack {
        let own = self.own_family(name);
        let installed = own.is_none().then(|| self.system_family(name)).flatten();
        let ours = own
            .into_iter()
            .chain([SANS, EMOJI, MONO])
            .filter_map(|index| self.catalog().coverage[index].as_ref());
        let mut families: Vec<&Coverage> = installed.into_iter().chain(ours).collect();
        let mut lacking = needs
            .unusual
            .iter()
            .copied()
            .filter(|character| !families.iter().any(|family| family.has(*character)))
            .peekable();
        let mut fallbacks = Vec::new();
        let mut uses_system = installed.is_some();
        if lacking.peek().is_some() {
            let first_of_brand = self.0.embedded.families().len();
            fallbacks.extend(self.catalog().coverage[first_of_brand..].iter().flatten());
            if let Some(system) = &self.0.system {
                fallbacks.extend(system.installed().families_with(lacking, needs.language));
                uses_system = true;
            }
        }
        families.extend(fallbacks);
        Stack {
            families: families.iter().map(|family| family.family.clone()).collect(),
            uses_system,
        }
    }

    pub(crate) fn emoji_family() -> String {
        private_name(EMOJI)
    }

    /// Lends a shaper, so that one long text never makes another wait.
    pub(crate) fn with_shaper<T>(
        &self,
        uses_system: bool,
        work: impl FnOnce(&mut Shaper) -> T,
    ) -> T {
        let idle = &self.0.idle[usize::from(uses_system)];
        let rested = idle.lock().pop();
        let mut shaper = rested.unwrap_or_else(|| {
            let installed =
                self.0.system.as_ref().filter(|_| uses_system).map(|system| system.installed());
            let (collection, source_cache) = installed.map_or_else(
                || (face::empty_collection(), SourceCache::default()),
                |installed| (installed.collection.clone(), installed.sources.clone()),
            );
            let collection = register(&self.catalog().families, collection);
            Shaper {
                fonts: FontContext { collection, source_cache },
                layouts: LayoutContext::new(),
            }
        });
        let result = work(&mut shaper);
        idle.lock().push(shaper);
        result
    }
}

fn css_string(text: &str) -> String {
    let escape = |character: char| match character {
        ' ' | '-' | '0'..='9' | 'A'..='Z' | 'a'..='z' => character.to_string(),
        _ => format!("\\{:x} ", u32::from(character)),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// Keeps an installed family from mixing its files into one of ours that has the same name.
fn private_name(family: usize) -> String {
    format!("easel:{family}")
}

fn register(families: &[Vec<Face>], mut collection: Collection) -> Collection {
    for (index, faces) in families.iter().enumerate() {
        let name = private_name(index);
        for face in faces {
            let renamed =
                FontInfoOverride { family_name: Some(&name), ..FontInfoOverride::default() };
            collection.register_fonts(face.data.clone(), Some(renamed));
        }
    }
    collection
}
