use easel_document::notation::markup::{self, Align, Levels, Position, RunStyle};
use proptest::{
    collection::vec,
    sample::select,
    strategy::{Strategy, ValueTree},
    test_runner::TestRunner,
};

fn picked(source: &str, wanted: impl Fn(&RunStyle) -> bool) -> Vec<String> {
    let paragraph = markup::parse(source).remove(0);
    let spans = paragraph.spans.iter().filter(|span| wanted(&span.style));
    spans.map(|span| paragraph.text[span.range.clone()].to_owned()).collect()
}

#[track_caller]
fn assert_literal(sources: &[&str]) {
    for source in sources {
        assert_eq!(markup::parse(source), markup::plain(source));
    }
}

#[test]
fn emphasis_needs_a_partner_on_the_same_line() {
    assert_eq!(picked("a **b** *c* _d_ ***e***", |style| style.bold), ["b", "e"]);
    assert_eq!(picked("a **b** *c* _d_ ***e***", |style| style.italic), ["c", "d", "e"]);
    assert_literal(&["2 * 3 * 4", "*a\nb*", "**open", "****", "____"]);
}

#[test]
fn a_single_mark_opens_at_the_start_of_a_word_and_closes_at_its_end() {
    assert_literal(&[
        "Room 4*5*3 m",
        "From $9*, or $19* a year",
        "50%*, 9 €* or \"Pro\"*, \"Max\"*",
        "Liebe Kolleg*innen und Kund*innen",
        "example.com/_next/app_/a",
        "snake_case_name",
        "(a+b)*(c+d)*2",
        "src/*/tests/*",
        "資料_最終_版",
    ]);
    let italic = |source| picked(source, |style| style.italic);
    assert_eq!(italic("(*a*), “_b_” non-*c*'s *Kolleg*innen*."), ["a", "b", "c", "Kolleg*innen"]);
    assert_eq!(italic("…*a* 🎉*b* →_c_"), ["a", "b", "c"]);
    assert_eq!(italic("これは*重要*です。这是*重点*。*중요*합니다"), ["重要", "重点", "중요"]);
    assert_eq!(picked("un**believ**able", |style| style.bold), ["believ"]);
}

#[test]
fn a_backslash_makes_markup_text_and_is_itself_anywhere_else() {
    for (source, words) in [
        (r"\*a\* \_b\_ c\d", r"*a* _b_ c\d"),
        (r"\{s|m} \[a](#b) {u|\{x\}}", "{s|m} [a](#b) {x}"),
        (r"C:\\**a** C:\\\*b", r"C:\a C:\*b"),
        (r"{mono|C:\} {u|a}", r"C:\ a"),
        ("\\- a\n1\\. b\n\\{:center}c", "- a\n1. b\n{:center}c"),
    ] {
        assert_eq!(markup::words(source), words);
    }
    assert_literal(&[r"\\server\share\{id}\", r"\[ x \] a \- b"]);
}

#[test]
fn a_run_with_an_unknown_attribute_stays_literal() {
    let expected = RunStyle {
        weight: Some(300),
        underline: true,
        color: Some("{color.accent}".into()),
        font: Some("Playfair Display".into()),
        size: Some(12.5),
        position: Some(Position::Raised),
        ..RunStyle::default()
    };
    let source = "a {@color.accent w300 u font=\"Playfair Display\" 12.5px sup|b} c";
    assert_eq!(picked(source, |style| *style == expected), ["b"]);
    assert_literal(&[
        "{big|a}",
        "{|a}",
        "{#zz|a}",
        "{u|a",
        "{a}",
        "{0px|a}",
        "{link=\"file:a\"|a}",
    ]);
    assert_literal(&["[a](b)", "[](#b)", "[a](#b c)", "{:wide}a", "a {:center}"]);
}

#[test]
fn the_start_of_a_line_styles_its_paragraph() {
    let paragraphs = markup::parse("- a\r\n  * b\r{:justify after=8}07. c\n1234. d\n-e");
    let markers = paragraphs.iter().map(|it| it.style.marker());
    let markers: Vec<_> = markers.map(Option::unwrap_or_default).collect();
    assert_eq!(markers, ["•", "•", "07.", "", ""]);
    let style = &paragraphs[2].style;
    assert_eq!((style.align, style.after), (Some(Align::Justify), Some(8.0)));
    assert_eq!(markup::plain("- **a**")[0].text, "- **a**");
}

#[test]
fn paragraphs_are_written_in_the_plainest_markup() {
    for source in [
        "{:center indent=40 first=-40 size=80% bullet=▪}    - **Bold**, {#c00|red} and 2 * 3",
        "12. [A link](https://example.com/a) and a_name",
        r"\- no item, {u|a \} brace} and \*stars\*",
    ] {
        assert_eq!(markup::write(&markup::parse(source)), source);
    }
}

#[test]
fn written_markup_reads_back_as_the_same_paragraphs() {
    const PARTS: &str =
        r"a,1,語, ,.,-,(,),*,**,_,\,\,{,},|,[,],- ,* ,• ,12. ,{u|,{u|a},[a](#b),](#b),{:center}";
    const STYLES: [&str; 6] = ["a", "a", "**a**", "*a*", "{#c00 9px|a}", "[a](#b)"];
    let run = (vec(select(Vec::from_iter(PARTS.split(','))), 1..5), select(&STYLES[..]));
    let lines = (select(&["", "", "{:right}", "  - ", "3. "][..]), vec(run, 0..4));
    let mut runner = TestRunner::deterministic();
    for _ in 0..5000 {
        let (start, runs) = lines.new_tree(&mut runner).unwrap().current();
        let mut paragraph = markup::parse(start).remove(0);
        for (parts, style) in runs {
            paragraph.push(&parts.concat(), &markup::parse(style)[0].spans[0].style);
        }
        let (paragraphs, source) = ([paragraph.clone()], markup::write(&[paragraph]));
        assert_eq!(markup::parse(&source), paragraphs, "{source}");
    }
}

#[test]
fn numbering_patterns_write_letters_and_roman_numerals() {
    let marker = |source: &str| markup::parse(source)[0].style.marker().unwrap();
    assert_eq!(marker("{:numbering=(a)}28. x"), "(bb)");
    assert_eq!(marker("{:numbering=I.}949. x"), "CMXLIX.");
    assert_eq!(marker("{:numbering=i)}0. x"), "0)");
    assert_eq!(marker("{:numbering=A bullet=–}- x"), "–");
}

#[test]
fn a_paragraph_takes_what_it_does_not_state_from_its_level() {
    let source = "after=4\nindent=20 after=8\nindent=50 size=80%";
    let levels = Levels::parse(source).unwrap();
    let mut paragraphs = markup::parse("a\n{:after=1}- b\n    - c\n        1. d");
    paragraphs.iter_mut().for_each(|paragraph| levels.apply(paragraph));
    let found = paragraphs.iter().map(|it| (it.style.indent, it.style.after));
    assert_eq!(
        Vec::from_iter(found),
        [(None, Some(4.0)), (Some(20.0), Some(1.0)), (Some(50.0), None), (Some(50.0), None)]
    );
    assert_eq!(Levels::parse(&levels.source()).unwrap(), levels);
    assert!(Levels::parse("\nindent=wide").unwrap_err().to_string().starts_with("line 2"));
}
