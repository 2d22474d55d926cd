use serde_json::json;

use super::file::*;

#[test]
fn what_is_left_out_is_named_once_and_its_place_is_marked() {
    let blip = |id: &str| format!(r#"<a:blip r:embed="{id}"/>"#);
    let reflected = shape("Glass", "<a:effectLst><a:reflection/></a:effectLst>", "");
    let shapes = [
        picture("Clip art", "", &blip("metafile")),
        picture("Remote", "", r#"<a:blip r:link="remote"/>"#),
        picture("Intro", r#"<a:videoFile r:link="remote"/>"#, &blip("bitmap")),
        graphic_frame(
            "Budget",
            "ole",
            &format!("<p:oleObj>{}</p:oleObj>", picture("", "", &blip("bitmap"))),
        ),
        reflected.repeat(2),
    ];
    let playback = r#"<mc:AlternateContent><mc:Choice Requires="p14"><p:transition><ripple/></p:transition></mc:Choice>
        <mc:Fallback><p:transition><p:fade/></p:transition></mc:Fallback></mc:AlternateContent>
        <p:timing><p:animEffect><p:cBhvr><p:tgtEl><p:spTgt spid="Intro"/></p:tgtEl></p:cBhvr></p:animEffect></p:timing>"#;
    let imported = File::with_slide("", &shapes.concat(), playback)
        .picture("metafile", "one.emf", b"\x01\0\0\0")
        .picture("bitmap", "two.png", PNG)
        .relate(SLIDE, "remote", "image", "https://example.com/a.png")
        .xml("ppt/comments.xml", "p:cmLst", "<p:cm/><p:cm/>")
        .relate(SLIDE, "comments", "comments", "../comments.xml")
        .read();
    assert_eq!(
        imported.messages(),
        [
            "The picture “Clip art” was left out: Easel does not read EMF files.",
            "The picture “Remote” was left out: it is a link to “https://example.com/a.png”, which Easel does not open.",
            "The video “Intro” was left out. Its picture marks the place.",
            "The embedded object “Budget” was left out. Its picture marks the place.",
            "A reflection was left out.",
            "The transition was left out.",
            "The animation of “Intro” was left out.",
            "2 comments were left out.",
        ]
    );
    assert!(imported.deck.report.iter().all(|note| note.artboard_id.as_deref() == Some("slide-1")));
    imported.assert_row(
        "Clip art",
        json!({ "text": "Picture left out", "image": null, "x": 100, "w": 400 }),
    );
    imported.assert_row("Budget", json!({ "image": "ppt/media/two.png", "x": 200, "w": 800 }));
}

#[test]
fn what_a_text_loses_is_reported_however_its_runs_are_divided() {
    let run = |attributes: &str, words: &str| {
        format!("<a:r><a:rPr {attributes}/><a:t>{words}</a:t></a:r>")
    };
    let (tab, word) = (run("", "\t"), run("", "Word"));
    for (body, runs, reported) in [
        ("", format!("{word}{tab}{word}"), "Tabs within a line"),
        ("", format!("{tab}{tab}{word}{tab}"), ""),
        ("", word.clone() + &run(r#"spc="600""#, "wide"), "letter spacing"),
        ("", word.clone() + &run(r#"spc="-1""#, "same"), ""),
        (r#"anchorCtr="1""#, word.clone(), "centred as a block"),
        (r#"vert="eaVert""#, run("", "縦書き"), "upright letters"),
    ] {
        let text = text_box("Text", &format!("<a:bodyPr {body}/><a:p>{runs}</a:p>"));
        let imported = File::with_shapes(&text).read();
        let messages = imported.messages();
        assert_eq!(messages.len(), usize::from(!reported.is_empty()), "{runs}: {messages:?}");
        assert!(messages.concat().contains(reported), "{runs}: {messages:?}");
    }
}

#[test]
fn a_missing_layout_is_reported_and_an_unused_vertical_one_is_not() {
    let (mut file, layout) = (File::with_shapes(""), "ppt/slideLayouts/layout.xml");
    let prompt = format!(r#"<a:bodyPr vert="eaVert"/>{}"#, paragraph("縦書き"));
    let shapes = placeholder(r#"type="title""#, "", &prompt);
    file =
        file.xml(layout, "p:sldLayout", &format!("<p:cSld><p:spTree>{shapes}</p:spTree></p:cSld>"));
    assert_eq!(file.read().messages(), [""; 0]);
    file.parts.remove(layout);
    assert!(file.read().messages().concat().starts_with("Its layout is missing"));
}
