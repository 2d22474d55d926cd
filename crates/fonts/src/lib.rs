//! The typefaces that ship with Easel, and where to find the system's.

pub use easel_render::Fonts;
use easel_render::{StandIn, Typefaces};
use std::{path::PathBuf, sync::LazyLock};

include!(concat!(env!("OUT_DIR"), "/faces.rs"));
static EMOJI: &[&[u8]] = &[include_bytes!(concat!(env!("OUT_DIR"), "/emoji.ttf"))];

static STAND_INS: &[StandIn] = &[
    StandIn { replaces: &["Calibri", "Calibri Light"], files: CARLITO },
    StandIn { replaces: &["Arial", "Helvetica", "Liberation Sans"], files: ARIMO },
    StandIn { replaces: &["Times New Roman", "Times", "Liberation Serif"], files: TINOS },
    StandIn { replaces: &["Courier New", "Courier", "Liberation Mono"], files: COUSINE },
    StandIn { replaces: &["Cambria"], files: CALADEA },
    StandIn { replaces: &["Georgia"], files: GELASIO },
];

macro_rules! licence {
    ($family:literal, $file:literal) => {
        concat!(
            $family,
            "\n\n",
            include_str!(concat!(env!("OUT_DIR"), "/node_modules/", $file)),
            "\n\n"
        )
    };
}

/// The licence of each embedded family, as plain text.
pub const LICENCES: &str = concat!(
    licence!("Source Sans 3", "@expo-google-fonts/source-sans-3/LICENSE_FONT"),
    licence!("Fraunces", "@expo-google-fonts/fraunces/LICENSE_FONT"),
    licence!("JetBrains Mono", "@expo-google-fonts/jetbrains-mono/LICENSE_FONT"),
    licence!("Arimo", "@expo-google-fonts/arimo/LICENSE_FONT"),
    licence!("Caladea", "@expo-google-fonts/caladea/LICENSE_FONT"),
    licence!("Carlito", "@expo-google-fonts/carlito/LICENSE_FONT"),
    licence!("Cousine", "@expo-google-fonts/cousine/LICENSE_FONT"),
    licence!("Gelasio", "@expo-google-fonts/gelasio/LICENSE_FONT"),
    licence!("Tinos", "@expo-google-fonts/tinos/LICENSE_FONT"),
    licence!("Twemoji", "twemoji-colr-font/LICENSE"),
);

/// The embedded faces alone, which draw the same on every machine.
pub fn bundled() -> Fonts {
    static FONTS: LazyLock<Fonts> = LazyLock::new(|| {
        Fonts::new(Typefaces {
            sans: SANS,
            display: DISPLAY,
            mono: MONO,
            emoji: EMOJI,
            stand_ins: STAND_INS,
        })
    });
    FONTS.clone()
}

/// The embedded faces, then the system's for other scripts. Those are read when a text first needs one.
pub fn with_system() -> Fonts {
    static FONTS: LazyLock<Fonts> =
        LazyLock::new(|| bundled().with_system_folders(system_folders()));
    FONTS.clone()
}

fn system_folders() -> Vec<PathBuf> {
    let shared: &[&str] = if cfg!(windows) {
        &[r"C:\Windows\Fonts"]
    } else if cfg!(target_os = "macos") {
        &["/System/Library/Fonts", "/Library/Fonts"]
    } else {
        &["/usr/share/fonts", "/usr/local/share/fonts"]
    };
    shared.iter().map(PathBuf::from).chain(dirs::font_dir()).collect()
}
