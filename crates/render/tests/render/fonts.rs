use easel_document::DesignSystem;
use easel_render::{Fonts, TextMeasure, Typefaces, probe_font};
use serde_json::json;

use crate::support::Sketch;

fn bundled_file(family: &str, weight: u16) -> Vec<u8> {
    let fonts = easel_fonts::bundled();
    let stylesheet = fonts.stylesheet("|");
    let mut files =
        stylesheet.split('|').skip(1).filter_map(|rest| fonts.file(rest.split_once('"')?.0));
    files
        .find(|file| {
            probe_font(file)
                .is_ok_and(|info| info.family == family && info.weight == weight && !info.italic)
        })
        .unwrap()
        .to_vec()
}

fn harbour_mono() -> Vec<u8> {
    renamed(bundled_file("JetBrains Mono", 400), "Harbour Mono 2")
}

/// The mono under another name of the same length, as a project or a machine might have it.
fn renamed(mut file: Vec<u8>, name: &str) -> Vec<u8> {
    let wide = |name: &str| name.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>();
    let (old, new) = (wide("JetBrains Mono"), wide(name));
    for at in 0..file.len() - old.len() {
        if file[at..].starts_with(&old) {
            file[at..at + new.len()].copy_from_slice(&new);
        }
    }
    file
}

fn sans_alone() -> Fonts {
    let sans: &[u8] = bundled_file("Source Sans 3", 400).leak();
    Fonts::new(Typefaces {
        sans: vec![sans].leak(),
        display: &[],
        mono: &[],
        emoji: &[],
        stand_ins: &[],
    })
}

fn line(font: &str, text: &str, fonts: &Fonts) -> Sketch {
    let row = json!({ "id": "t", "w": 800, "h": 100, "text": text, "font": font, "weight": "400" });
    Sketch { fonts: fonts.clone(), ..Sketch::on_board(json!([row])) }
}

#[test]
fn a_brand_font_is_used_by_its_name_or_through_a_token() {
    let fonts = easel_fonts::bundled().with_brand([harbour_mono()]);
    assert_eq!(fonts.brand_families(), ["Harbour Mono 2"]);
    let mono = line("mono", "Will", &fonts).pixels();
    assert!(line("harbour mono 2", "Will", &fonts).pixels() == mono);

    let design_system = DesignSystem::from_json(
        json!({ "font": { "brand": { "$type": "fontFamily", "$value": "Harbour Mono 2" } } }),
    )
    .unwrap();
    assert!(
        Sketch { design_system: design_system.clone(), ..line("sans", "Will", &fonts) }.pixels()
            == mono
    );
    let without_the_file =
        Sketch { design_system, ..line("sans", "Will", &easel_fonts::bundled()) };
    assert!(without_the_file.pixels() == line("sans", "Will", &fonts).pixels());
}

#[test]
fn titles_share_the_bodys_stand_in_if_they_share_its_missing_family() {
    let titles_in = |display: &str| {
        let font = json!({ "brand": { "$value": "Harbour" }, "display": { "$value": display } });
        let design_system =
            &DesignSystem::from_json(json!({ "tokens": { "font": font } })).unwrap();
        let measure = TextMeasure { design_system, fonts: &easel_fonts::bundled() };
        measure.drawn_family("display") == measure.drawn_family("sans")
    };
    assert_eq!(["Harbour", "Harbour Serif"].map(titles_in), [true, false]);
}

#[test]
fn an_installed_font_fills_in_what_the_embedded_ones_lack() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("harbour.ttf"), harbour_mono()).unwrap();
    let sans_alone = sans_alone();
    let with_system = sans_alone.with_system_folders(vec![folder.path().to_owned()]);
    let warnings =
        |fonts: &Fonts| line("sans", "Only the mono has ╬", fonts).artwork().all_warnings().len();
    assert_eq!([&sans_alone, &with_system, &easel_fonts::bundled()].map(warnings), [1, 0, 0]);
    assert!(
        line("Harbour Mono 2", "Will", &with_system).pixels()
            == line("mono", "Will", &easel_fonts::bundled()).pixels()
    );
}

#[test]
fn chinese_japanese_and_korean_each_get_the_installed_family_that_is_drawn_for_them() {
    let folder = tempfile::tempdir().unwrap();
    let regions = ["HK", "JP", "KR", "SC", "TC"];
    for (region, weight) in regions.into_iter().zip([300, 400, 500, 700, 800]) {
        let file =
            renamed(bundled_file("JetBrains Mono", weight), &format!("HarbourMono {region}"));
        std::fs::write(folder.path().join(format!("{region}.ttf")), file).unwrap();
    }
    let fonts = sans_alone().with_system_folders(vec![folder.path().to_owned()]);
    let cases = [
        ("直角の骨", "JP"),
        ("東京駅前", "JP"),
        ("디자인", "KR"),
        ("设计工具", "SC"),
        ("設計工具", "TC"),
    ];
    for (words, region) in cases {
        // The sans lacks the sign, and each of these families draws it in a weight of its own.
        let named = format!("{{font=\"HarbourMono {region}\"|╬}}");
        let [fallen_back, asked_for] =
            ["╬", &named].map(|sign| line("sans", &format!("{sign}\n{words}"), &fonts));
        assert!(fallen_back.pixels() == asked_for.pixels(), "{words}");
    }
}

#[test]
fn a_file_that_is_not_a_whole_font_is_refused_with_the_cause() {
    let font = bundled_file("Fraunces", 400);
    let mut wiped = font.clone();
    let entry = font.windows(4).position(|tag| tag == b"glyf").unwrap();
    let number = |at: usize| u32::from_be_bytes(font[at..at + 4].try_into().unwrap()) as usize;
    wiped[number(entry + 8)..][..number(entry + 12)].fill(0);
    let cases = [
        (&b""[..], "not a TrueType"),
        (b"<html>", "not a TrueType"),
        (b"wOF2 nonsense", "compressed data"),
        (b"ttcf", "collection"),
        (&font[..font.len() / 2], "cut short"),
        (&wiped, "shapes of its letters"),
    ];
    for (file, cause) in cases {
        let refusal = probe_font(file).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_family_is_found_without_the_weight_in_its_name_and_under_the_name_that_it_states() {
    let file = |weight, name| renamed(bundled_file("JetBrains Mono", weight), name);
    let pixels = |font: &str, weight: &str, fonts: &Fonts| {
        let row = json!({ "id": "t", "w": 800, "h": 100, "text": "Will", "font": font, "weight": weight });
        Sketch { fonts: fonts.clone(), ..Sketch::on_board(json!([row])) }.pixels()
    };
    let files =
        [file(400, "Quayside  Thin"), file(700, "Quayside  Thin"), file(300, "Quayside Light")];
    let fonts = easel_fonts::bundled().with_brand(files);
    assert_eq!(fonts.brand_families(), ["Quayside"]);
    for weight in ["300", "400", "700"] {
        assert!(pixels("Quayside", weight, &fonts) == pixels("mono", weight, &fonts), "{weight}");
    }
    assert!(pixels("Quayside Light", "400", &fonts) == pixels("mono", "300", &fonts));
    assert!(pixels("Quayside  Thin", "300", &fonts) == pixels("mono", "400", &fonts));

    let mut never_variable = file(400, "Quayside Black");
    let entry = never_variable.windows(4).position(|tag| tag == b"STAT").unwrap();
    never_variable[entry + 3] = b'U';
    assert_eq!(probe_font(&never_variable).unwrap().family, "Quayside Black");
}

#[test]
fn each_embedded_family_comes_with_its_licence() {
    assert_eq!(easel_fonts::LICENCES.matches("SIL OPEN FONT LICENSE").count(), 10);
}

#[test]
fn a_missing_font_is_drawn_in_its_stand_in() {
    let drawn = |fonts: &Fonts, name: &str| {
        TextMeasure { design_system: &DesignSystem::default(), fonts }.drawn_family(name)
    };
    let bundled = easel_fonts::bundled();
    let families = ["Calibri", "arial", "Times New Roman", "Aptos"].map(|it| drawn(&bundled, it));
    assert_eq!(families, ["Carlito", "Arimo", "Tinos", "Source Sans 3"]);
}
