use std::io::Cursor;

use easel_error::{Code, Error};
use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed},
};

use super::file::*;

fn refusal(bytes: Vec<u8>) -> Error {
    easel_pptx::read(Cursor::new(bytes), |_, _| {}).unwrap_err()
}

/// A header, and a directory in the first sector that names one stream.
fn compound_file(stream: &str) -> Vec<u8> {
    let mut bytes = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".to_vec();
    bytes.resize(512 + 128, 0);
    bytes.extend(stream.encode_utf16().flat_map(u16::to_le_bytes));
    bytes
}

#[test]
fn other_files_are_refused_by_name() {
    let whole = File::with_shapes("").bytes();
    let zip_of = |path| zipped([(path, &b""[..])]);
    for (bytes, name) in [
        (compound_file("PowerPoint Document"), "old .ppt"),
        (compound_file("EncryptedPackage"), "encrypted"),
        (zip_of("Index/Document.iwa"), "Keynote"),
        (zip_of("word/document.xml"), "Word"),
        (zip_of("xl/workbook.xml"), "Excel"),
        (whole[..whole.len() / 2].to_vec(), "cut off"),
        (b"%PDF-1.7".to_vec(), "not a PowerPoint file"),
    ] {
        let error = refusal(bytes);
        assert!(error.code == Code::InvalidDocument && error.message.contains(name), "{error}");
    }
}

#[test]
fn a_part_that_is_damaged_or_declares_entities_is_named() {
    for (xml, cause) in [
        (r#"<!DOCTYPE sld [<!ENTITY a "b">]><sld>&a;</sld>"#, "declares a document type"),
        ("<sld><cSld>", "is not XML"),
    ] {
        let message = refusal(File::with_shapes("").part(SLIDE, xml).bytes()).message;
        assert!(message.contains(&format!("{SLIDE} {cause}")), "{message}");
    }
}

#[test]
fn nesting_is_bounded_and_deep_groups_are_flattened() {
    let nested =
        |depth| "<p:grpSp>".repeat(depth) + &shape("Core", "", "") + &"</p:grpSp>".repeat(depth);
    let error = refusal(File::with_shapes(&nested(200)).bytes());
    assert!(error.code == Code::TooLarge && error.message.contains("128 levels"), "{error}");
    assert_eq!(File::with_shapes(&nested(100)).read().row("Core")["group"], "slide-1-32");
}

#[test]
fn what_a_zip_says_of_its_sizes_is_bounded_and_not_trusted() {
    let declaring = |size: u32| {
        let mut bytes = File::with_shapes("").bytes();
        let entry = bytes.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
        bytes[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        refusal(bytes).message
    };
    assert!(declaring(3 << 30).contains("2048 MiB, unpacked"));
    assert!(declaring(10).contains("longer than it says"));
}

#[test]
fn a_part_in_utf_16_reads_the_same() {
    let file = File::with_shapes(&text_box("Words", &paragraph("Grüße")));
    let xml = format!("\u{feff}{}", String::from_utf8_lossy(&file.parts[SLIDE]));
    let wide: Vec<u8> = xml.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(file.clone().part(SLIDE, wide).read().deck, file.read().deck);
}

fn busy_slide() -> File {
    let look = r#"<a:gradFill><a:gsLst><a:gs pos="0"><a:srgbClr val="112233"><a:tint val="5"/></a:srgbClr></a:gs>
        <a:gs pos="9"><a:schemeClr val="tx1"><a:alpha val="5"/></a:schemeClr></a:gs></a:gsLst><a:lin ang="5" scaled="1"/></a:gradFill>
        <a:ln w="9" cap="rnd"><a:solidFill><a:prstClr val="red"/></a:solidFill><a:custDash><a:ds d="5" sp="5"/></a:custDash></a:ln>
        <a:effectLst><a:outerShdw blurRad="5" dist="5" dir="5"><a:prstClr val="red"/></a:outerShdw></a:effectLst>"#;
    let text = r#"<p:txBody><a:bodyPr lIns="5" rot="5"><a:normAutofit fontScale="5" lnSpcReduction="5"/></a:bodyPr>
        <a:p><a:pPr lvl="1" marL="5" indent="5"><a:lnSpc><a:spcPts val="5"/></a:lnSpc><a:buSzPct val="5"/><a:buAutoNum type="x" startAt="5"/></a:pPr>
        <a:r><a:rPr sz="500" spc="5"><a:latin typeface="A"/></a:rPr><a:t>Words</a:t></a:r></a:p></p:txBody>"#;
    let geometries = [
        r#"<a:prstGeom prst="curvedUpArrow"><a:avLst><a:gd name="adj1" fmla="val 5"/></a:avLst></a:prstGeom>"#,
        r#"<a:custGeom><a:pathLst><a:path w="5" h="5"><a:moveTo><a:pt x="1" y="1"/></a:moveTo><a:arcTo wR="2" hR="3" stAng="5" swAng="5000000"/><a:close/></a:path></a:pathLst></a:custGeom>"#,
    ];
    let shapes = geometries
        .map(|it| shape("Shape", &(place(5, 5, 50, 50) + it + look), text))
        .concat()
        + &picture(
            "Photo",
            "",
            r#"<a:blip r:embed="bitmap"/><a:srcRect l="5" r="5"/><a:stretch><a:fillRect t="5"/></a:stretch>"#,
        );
    let space = format!(
        r#"<a:xfrm rot="5">{}<a:chExt cx="500000" cy="500000"/></a:xfrm>"#,
        extent(1, 1, 9, 9)
    );
    File::with_shapes(&format!("<p:grpSp><p:grpSpPr>{space}</p:grpSpPr>{shapes}</p:grpSp>"))
        .picture("bitmap", "one.png", PNG)
}

const ODD_VALUES: [&str; 12] = [
    "",
    "0",
    "-1",
    "100000",
    "-99999999999999",
    "99999999999999",
    "1e-300",
    "NaN",
    "inf",
    "-500%",
    "val -9999999999",
    "{é|}",
];

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_odd_value_makes_rows_that_a_document_refuses(
        changes in prop::collection::vec((any::<Index>(), select(&ODD_VALUES[..])), 1..25),
    ) {
        let file = busy_slide();
        let xml = String::from_utf8_lossy(&file.parts[SLIDE]).into_owned();
        let (head, shapes) = xml.split_at(xml.find("<p:cSld>").unwrap());
        let mut pieces: Vec<&str> = shapes.split('"').collect();
        for (index, value) in changes {
            let at = 2 * index.index(pieces.len() / 2) + 1;
            pieces[at] = value;
        }
        let imported = file.part(SLIDE, head.to_owned() + &pieces.join("\"")).read();
        prop_assert!(imported.rows().iter().filter(|row| row["frame"] == "slide-1").count() >= 4);
    }
}
