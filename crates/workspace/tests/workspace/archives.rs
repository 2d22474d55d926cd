//! Whatever Easel exports, it imports: the `.easel` archive, and JSON.

use std::io::{Cursor, Read, Write};

use base64::{Engine, prelude::BASE64_STANDARD};
use easel_file::Limits;
use reqwest::Method;
use serde_json::{Value, json};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::support::*;

type Entries = Vec<(String, Vec<u8>)>;

fn photo_uri(index: u8) -> String {
    format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(photo(index * 20)))
}

/// The path of a design that shows each of its photos twice, on an artboard of its own.
async fn album(studio: &Studio, photos: u8) -> String {
    let slide = |index: u8| {
        let (slide, x, image) = (format!("s{index}"), u32::from(index) * 100, photo_uri(index));
        let picture = |id| json!({ "id": format!("{id}{index}"), "frame": slide, "x": x, "w": 30, "h": 20, "image": image });
        [
            json!({ "id": slide, "kind": "frame", "x": x, "w": 60, "h": 40 }),
            picture("a"),
            picture("b"),
        ]
    };
    create(studio, "design", json!({ "boxes": Vec::from_iter((0..photos).flat_map(slide)) })).await
}

pub async fn create(studio: &Studio, tool: &str, inputs: Value) -> String {
    let new = json!({ "toolId": tool, "inputs": inputs, "meta": { "label": "Été" } });
    path_of(studio.owner.post(&studio.at("/sessions"), new).await)
}

pub fn path_of(created: Reply) -> String {
    format!("/api/v1/sessions/{}", created.text_at("/id"))
}

pub async fn export(studio: &Studio, document: &str, format: &str) -> Reply {
    studio.owner.get(&format!("{document}/export?format={format}")).await
}

pub async fn import(studio: &Studio, file: &[u8]) -> Reply {
    studio.owner.send_bytes(Method::POST, &studio.at("/import"), file.to_vec()).await
}

pub fn unpack(file: &[u8]) -> Entries {
    let mut zip = ZipArchive::new(Cursor::new(file)).unwrap();
    let entry = |index| {
        let (mut entry, mut bytes) = (zip.by_index(index).ok()?, Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        Some((entry.name().to_owned(), bytes))
    };
    (0..).map_while(entry).collect()
}

pub fn pack(entries: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in entries {
        zip.start_file(path, SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn renamed(entries: &Entries, rename: impl Fn(&str) -> String) -> Entries {
    entries.iter().map(|(path, bytes)| (rename(path), bytes.clone())).collect()
}

#[tokio::test]
async fn an_archive_comes_back_on_another_server_as_it_was_or_packed_again() {
    let (here, there) = (Studio::new().await, Studio::new().await);
    let card = create(&here, "quote-card", json!({ "portrait": photo_uri(7) })).await;
    for (document, photos) in [(album(&here, 2).await, 2), (card, 1)] {
        let archive = export(&here, &document, "easel").await;
        assert!(archive.header("content-disposition").ends_with("%C3%89t%C3%A9.easel"));
        let entries = unpack(&archive.bytes);
        assert_eq!(entries.len(), photos + 1);
        assert!(!entries.iter().any(|(_, bytes)| leaks(bytes)));

        let by_finder = [
            renamed(&entries, |path| format!("__MACOSX/Deck/{path}")),
            renamed(&entries, |path| format!("Deck/{path}")),
            vec![("Deck/._document.json".into(), vec![0]), (".DS_Store".into(), vec![0])],
        ];
        let on_windows = renamed(&entries, |path| format!("Deck/{path}").replace('/', "\\"));
        let expected = export(&here, &document, "json").await.ok();
        for file in [archive.bytes.to_vec(), pack(by_finder.concat()), pack(on_windows)] {
            let copy = path_of(import(&there, &file).await);
            assert_eq!(export(&there, &copy, "json").await.ok(), expected);
        }
    }
}

#[tokio::test]
async fn an_agent_exports_an_archive_of_chosen_artboards() {
    let studio = Studio::new().await;
    let document = album(&studio, 2).await;
    let agent = studio.owner.invite(document.rsplit('/').next().unwrap(), "viewer").await;
    let link =
        agent.call("export_document", json!({ "format": "easel", "artboardId": "s1" })).await;
    let file = Client::new("").get(text(&link["url"])).await.bytes;
    assert_holds(&link, json!({ "name": "Été.easel", "size": file.len() }));
    assert_eq!(unpack(&file).len(), 2);
    let copy = studio.owner.get(&path_of(import(&studio, &file).await)).await.ok();
    assert_eq!(column(&copy["inputs"]["boxes"], "/id"), json!(["s1", "a1", "b1"]));
}

#[tokio::test]
async fn what_is_too_large_to_import_is_not_exported() {
    let size = photo(0).len() as u64;
    let limits = Limits { json: 4 * size, archive: 6 * size };
    let studio = Studio::with(move |settings| settings.document_files = limits).await;
    let mut outcomes = Vec::new();
    for photos in 1..=7 {
        let document = album(&studio, photos).await;
        for (format, advice) in [("json", ".easel archive"), ("easel", "fewer artboards")] {
            let file = export(&studio, &document, format).await;
            if file.status == 200 {
                import(&studio, &file.bytes).await.ok();
            } else {
                assert!(file.text_at("/error/message").contains(advice), "{}", file.json);
            }
            outcomes.push((format, file.status));
        }
    }
    outcomes.sort_unstable();
    outcomes.dedup();
    assert_eq!(outcomes, [("easel", 200), ("easel", 413), ("json", 200), ("json", 413)]);
}

#[tokio::test]
async fn a_bad_archive_is_refused_with_its_cause_and_makes_no_document() {
    let studio = Studio::with(|settings| settings.document_files.archive = MIB as u64).await;
    let whole = export(&studio, &album(&studio, 1).await, "easel").await.bytes.to_vec();
    let entries = unpack(&whole);
    let [picture, document] = entries.clone().try_into().unwrap();
    let with_picture = |bytes: Vec<u8>| pack([(picture.0.clone(), bytes), document.clone()]);
    let with_document = |text: &str| pack([picture.clone(), (document.0.clone(), text.into())]);
    let mut flipped = whole.clone();
    flipped[1000] ^= 1;
    let twice = [entries.clone(), renamed(&entries, |path| format!("old/{path}"))].concat();
    for (file, cause) in [
        (whole[..whole.len() / 2].to_vec(), "cut off"),
        (whole[..whole.len() - 10].to_vec(), "cut off"),
        (flipped, ".jpeg cannot be read"),
        (pack([document.clone()]), ".jpeg is missing"),
        (with_picture(photo(1)), ".jpeg has been changed"),
        (with_picture(vec![0; MIB]), "at most 1 MiB, unpacked"),
        ([&whole[..], &vec![0; MIB + 1 - whole.len()]].concat(), "at most 1 MiB."),
        (with_document("{\n,"), "line 2"),
        (with_document(r#"{"version":2.0}"#), "Update Easel"),
        (with_document("[]"), "has no version"),
        (pack([picture.clone()]), "has no document.json"),
        (pack([("Deck.easel".to_owned(), whole.clone())]), "Unpack it"),
        (pack(twice), "several documents"),
    ] {
        let reply = import(&studio, &file).await;
        assert!(
            reply.status < 500 && reply.text_at("/error/message").contains(cause),
            "{cause}: {}",
            reply.json
        );
    }
    assert_eq!(each(&studio.owner.get(&studio.at("/sessions")).await.ok()["sessions"]).len(), 2);
}
