//! `easel render`, `easel check` and `easel import`.

use std::fs;
use std::process::Command;

use easel_render::Images;
use serde_json::{Value, json};
use tempfile::TempDir;

const MANIFEST: &str = r#"{"id":"sign","name":"Sign","version":"1","engineVersion":"1","status":"stable",
    "render":{"width":300,"height":100,"formats":["png"]},"inputs":[{"id":"words","default":"Open"}]}"#;
const TEMPLATE: &str = r#"{% do row({"id": "a", "kind": "frame", "w": 300, "h": 100}) %}
    {% do row({"id": "t", "frame": "a", "w": 300, "h": 100, "text": inputs.words}) %}"#;

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    /// The exit code, and all that was printed.
    fn run(&self, line: &str) -> (i32, String) {
        let output = Command::new(env!("CARGO_BIN_EXE_easel"))
            .args(line.split(' '))
            .env_clear()
            .current_dir(&self.0)
            .output()
            .unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

fn rows(text_height: u32) -> Value {
    json!([
        { "id": "a", "kind": "frame", "w": 200, "h": 100, "bg": "var(--brand-surface)" },
        { "id": "b", "kind": "frame", "x": 300, "w": 100, "h": 100 },
        { "id": "t", "frame": "a", "w": 200, "h": text_height, "text": "One\nTwo", "fontSize": 20, "lineHeight": 1.5, "pad": 0 },
    ])
}

#[test]
fn several_artboards_make_a_picture_each() {
    let folder = Folder::with(&[("doc.json", &rows(60).to_string())]);
    for choice in ["--artboard a --artboard b", "--artboard a,b", "--separate"] {
        assert_eq!(
            folder.run(&format!("render doc.json -o slide.png {choice}")),
            (0, "slide-01-a.png\nslide-02-b.png\n".into())
        );
    }
    let width = |name| u32::from_be_bytes(folder.read(name)[16..20].try_into().unwrap());
    assert_eq!(["slide-01-a.png", "slide-02-b.png"].map(width), [200, 100]);
}

#[test]
fn the_extension_chooses_the_format() {
    let folder = Folder::with(&[("doc.json", &rows(60).to_string())]);
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let images = Images::in_memory(easel_fonts::bundled().for_pictures(), runtime.handle().clone());
    for (name, format) in [("out.png", "png"), ("out.JPG", "jpeg"), ("out.svg", "svg")] {
        assert_eq!(
            folder.run(&format!("render doc.json -o {name} --artboard a --scale 2")),
            (0, String::new())
        );
        let (_, picture) = runtime.block_on(images.insert(folder.read(name).into())).unwrap();
        let info = picture.info();
        assert_eq!((info.format.name(), info.width, info.height), (format, 400, 200));
    }
    assert_eq!(folder.run("render doc.json -o out.pdf").0, 0);
    assert!(folder.read("out.pdf").starts_with(b"%PDF"));
}

#[test]
fn check_exits_with_one_when_it_has_warnings() {
    let folder =
        Folder::with(&[("fine.json", &rows(60).to_string()), ("cut.json", &rows(40).to_string())]);
    assert_eq!(folder.run("check fine.json --json"), (0, "{\"warnings\":[]}\n".to_owned()));
    let (code, printed) = folder.run("check cut.json --json");
    let warning = &serde_json::from_str::<Value>(&printed).unwrap()["warnings"][0];
    assert_eq!(
        (code, &warning["code"], &warning["layerId"], warning["neededHeight"].as_f64()),
        (1, &json!("text-overflow"), &json!("t"), Some(60.0))
    );
    assert!(folder.run("check cut.json").1.contains("\nt      text-overflow  "));
}

#[test]
fn a_file_saved_on_windows_or_wrapped_otherwise_draws_the_same() {
    let windows =
        format!("\u{feff}{:#}", json!({ "values": { "boxes": rows(60) }, "name": "Deck" }))
            .replace('\n', "\r\n");
    let folder = Folder::with(&[("bare.json", &rows(60).to_string()), ("windows.json", &windows)]);
    folder.run("render bare.json -o bare.svg");
    folder.run("render windows.json -o windows.svg");
    assert_eq!(folder.read("windows.svg"), folder.read("bare.svg"));
}

#[test]
fn bad_input_exits_with_two_names_its_cause_and_writes_nothing() {
    let faults = [
        ("[\n{\"id\": }]", "line 2 column 8"),
        (r#"[{"id":"a"},{"id":"a"}]"#, "/boxes/1"),
        (r#"[{"id":"a","frame":"gone"}]"#, "\"gone\""),
        (
            r#"[{"id":"a","kind":"group","group":"b"},{"id":"b","kind":"group","group":"a"}]"#,
            "a is in b is in a",
        ),
        (r#"[{"id":"a","image":"data:image/png;base64,iVBORw0KGgo="}]"#, "/boxes/0/image"),
        (r#"[{"id":"a","kind":"frame","w":1e7,"h":1e7}]"#, "80 megapixels"),
    ];
    for (file, cause) in faults {
        let folder = Folder::with(&[("doc.json", file), ("out.png", "as it was")]);
        let (code, printed) = folder.run("render doc.json -o out.png");
        assert!(code == 2 && printed.contains(cause), "{file}: {printed}");
        assert_eq!(folder.read("out.png"), b"as it was");
    }
    let folder = Folder::with(&[("doc.json", "[]")]);
    for (line, cause) in [
        ("check gone.json", "gone.json"),
        ("render doc.json -o out.tiff", ".pdf or .pptx"),
        ("render doc.json -o a.png --artboard x", "no artboard"),
    ] {
        let (code, printed) = folder.run(line);
        assert!(code == 2 && printed.contains(cause), "{line}: {printed}");
    }
}

#[test]
fn a_design_system_recolours_the_document() {
    let tokens = r##"{"color":{"semantic":{"surface":{"$type":"color","$value":"#123456"}}}}"##;
    let folder = Folder::with(&[("doc.json", &rows(60).to_string()), ("tokens.json", tokens)]);
    folder.run("render doc.json -o out.svg --design-system tokens.json");
    assert!(String::from_utf8(folder.read("out.svg")).unwrap().contains("#123456"));
}

#[test]
fn a_required_logo_is_checked_with_its_file_and_the_design_system_as_the_api_gives_it() {
    let logo = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><circle r='9'/></svg>";
    let document = json!([
        { "id": "with", "kind": "frame", "w": 200, "h": 100 },
        { "id": "logo", "frame": "with", "w": 9, "h": 9, "image": format!("data:image/svg+xml,{logo}") },
        { "id": "without", "kind": "frame", "x": 300, "w": 200, "h": 100 },
    ]);
    let rule =
        json!({ "id": "r", "kind": "required-layer", "parameters": { "assets": ["brand/1"] } });
    let reply = json!({ "version": 1, "designSystem": { "houseRules": [rule] } });
    let folder = Folder::with(&[
        ("doc.json", &document.to_string()),
        ("brand.json", &reply.to_string()),
        ("logo.svg", logo),
    ]);
    let (code, printed) = folder.run("check doc.json --design-system brand.json");
    assert!(code == 0 && printed.contains("--brand-asset"), "{printed}");
    let (_, printed) = folder
        .run("check doc.json --design-system brand.json --brand-asset brand/1=logo.svg --json");
    let report: Value = serde_json::from_str(&printed).unwrap();
    let layers =
        Vec::from_iter(report["warnings"].as_array().unwrap().iter().map(|it| &it["layerId"]));
    assert_eq!(layers, ["without"]);
}

#[test]
fn an_operators_tool_draws_and_a_faulty_one_is_named() {
    let document = ("doc.json", r#"{"toolId":"sign","values":{"words":"Closed"}}"#);
    let folder = Folder::with(&[
        document,
        ("tools/sign/tool.json", MANIFEST),
        ("tools/sign/template.jinja", TEMPLATE),
        ("tools/README", ""),
    ]);
    assert_eq!(folder.run("render doc.json -o out.svg --tools tools"), (0, String::new()));
    assert!(String::from_utf8(folder.read("out.svg")).unwrap().contains(">Closed<"));

    let endless = "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}";
    for (template, cause) in [("\n{% do row( %}", "template.jinja:2"), (endless, "fuel")] {
        let folder = Folder::with(&[
            document,
            ("tools/sign/tool.json", MANIFEST),
            ("tools/sign/template.jinja", template),
        ]);
        let (code, printed) = folder.run("check doc.json --tools tools");
        assert!(code == 2 && printed.contains("sign") && printed.contains(cause), "{printed}");
    }
}

#[test]
fn an_archive_is_made_drawn_checked_and_read_back() {
    let picture = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='4' height='2'><circle r='2'/></svg>";
    let boxes = json!([{ "id": "a", "kind": "frame", "w": 40, "h": 20 }, { "id": "p", "frame": "a", "w": 40, "h": 20, "image": picture }]);
    let folder = Folder::with(&[("doc.json", &boxes.to_string()), ("cut.easel", "PK\x03\x04")]);
    for line in [
        "import doc.json -o doc.easel",
        "import doc.easel -o doc.easel",
        "import doc.easel -o back.json",
        "render doc.json -o first.png",
        "render doc.easel -o second.png",
        "render back.json -o third.png",
    ] {
        assert_eq!(folder.run(line), (0, String::new()), "{line}");
    }
    assert_eq!(
        [folder.read("second.png"), folder.read("third.png")],
        [(); 2].map(|()| folder.read("first.png"))
    );
    assert_eq!(folder.run("check doc.easel"), (0, "No warnings.\n".to_owned()));

    let before = folder.read("doc.easel");
    let (code, printed) = folder.run("import cut.easel -o doc.easel");
    assert!(code == 2 && printed.contains("cut.easel: The file is cut off"), "{printed}");
    assert_eq!(folder.read("doc.easel"), before);
}

#[test]
fn a_presentation_is_written_and_then_read_by_a_worker_with_its_report_on_standard_error() {
    let mut boxes = rows(60);
    boxes
        .as_array_mut()
        .unwrap()
        .push(json!({ "frame": "a", "w": 40, "h": 40, "bg": "#c00", "blur": 4 }));
    let folder = Folder::with(&[("doc.json", &boxes.to_string())]);
    for line in [
        "render doc.json -o deck.pptx --slide-size 200x100 --omit-other-sizes",
        "import deck.pptx -o back.json",
        "render deck.pptx -o deck.pdf",
    ] {
        assert_eq!(folder.run(line), (0, String::new()), "{line}");
    }
    assert!(String::from_utf8(folder.read("back.json")).unwrap().contains(r"One\nTwo"));

    let mut damaged = folder.read("deck.pptx");
    let pixels = damaged.windows(4).position(|it| it == b"IDAT").unwrap();
    damaged[pixels + 10] ^= 0xff;
    fs::write(folder.0.path().join("damaged"), damaged).unwrap();
    let (code, printed) = folder.run("render damaged -o deck.pdf");
    assert!(code == 0 && printed.starts_with("Slide 1: "), "{printed}");

    fs::write(folder.0.path().join("old.pptx"), b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1").unwrap();
    let (code, printed) = folder.run("check old.pptx");
    assert!(code == 2 && printed.contains("old .ppt file"), "{printed}");
}
