//! Files in the manner of the programs that people draw with.

use serde_json::json;

use crate::support::{Sketch, svg};

fn converted(content: &str, case: &str) -> Sketch {
    let file = svg(content);
    let mut sketch = Sketch::placing(&file, json!({}), &[]);
    assert_eq!(sketch.convert_unchanged(&file, case), [""; 0]);
    sketch
}

#[test]
fn figma_frames_keep_their_names_and_need_no_clip() {
    let sketch = converted(
        r##"<g id="Sign up" clip-path="url(#clip0_1_2)"><rect width="200" height="120" fill="white"/>
        <path id="Button" d="M20 78C20 73.5817 23.5817 70 28 70H172C176.418 70 180 73.5817 180 78V102C180 106.418 176.418 110 172 110H28C23.5817 110 20 106.418 20 102V78Z" fill="#5551FF"/>
        <text id="Title" fill="black" xml:space="preserve" style="white-space: pre" font-family="Arial" font-size="20" letter-spacing="0em"><tspan x="20" y="28.4">Join the&#10;</tspan><tspan x="20" y="52.4">team</tspan></text></g>
        <defs><clipPath id="clip0_1_2"><rect width="200" height="120" fill="white"/></clipPath></defs>"##,
        "figma",
    );
    assert_eq!(sketch.kinds(), "box rounded text");
    assert_eq!(sketch.all("name"), ["Sign up", "Button", "Title"]);
    assert_eq!(sketch.all("text"), ["Join the\nteam"]);
    assert_eq!(sketch.all("font"), ["Arial"]);
}

#[test]
fn illustrator_names_are_unescaped_and_its_long_gradients_fit() {
    let stop = |it: u32| {
        format!(r#"<stop offset="{}%" style="stop-color:rgb({},40,90)"/>"#, 5 * it, it * it / 2)
    };
    let sketch = converted(
        &format!(
            r##"<style>.st0{{fill:url(#SVGID_1_);stroke:#000;stroke-miterlimit:10;}}</style>
            <g id="Layer_1" data-name="Layer 1"><g id="Salt_x26_pepper">
            <linearGradient id="SVGID_1_" gradientUnits="userSpaceOnUse" x1="20" y1="0" x2="180" y2="0">{}</linearGradient>
            <polygon id="XMLID_7_" class="st0" points="20,20 180,30 150,100 30,90"/></g></g>"##,
            (0..=20).map(stop).collect::<String>()
        ),
        "illustrator",
    );
    assert_eq!(sketch.kinds(), "path");
    assert_eq!(sketch.all("name"), ["Layer 1", "Salt&pepper"]);
}

#[test]
fn inkscape_labels_are_names_and_its_numbered_ids_are_not() {
    let sketch = converted(
        r#"<g xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" inkscape:label="Sky" id="layer1" transform="scale(3.7795)">
        <ellipse id="path846-3" cx="14.2" cy="14.9" rx="9.1" ry="7.3" style="fill:#fc0"/>
        <text id="text12" xml:space="preserve" x="26" y="15" style="font-size:4.2333px;font-family:sans-serif"><tspan x="26" y="15">Sun &lt;b&gt;</tspan></text></g>"#,
        "inkscape",
    );
    assert_eq!(sketch.kinds(), "ellipse text");
    assert_eq!(sketch.all("name"), ["Sky"]);
    assert_eq!(sketch.all("text"), ["Sun <b>"]);
}

#[test]
fn mermaid_labels_in_html_become_text() {
    let sketch = converted(
        r##"<style>.node rect{fill:#ECECFF;stroke:#9370DB;stroke-width:1px}.label{font-family:"trebuchet ms",arial,sans-serif;color:#333}</style>
        <g class="node" id="flowchart-A-0" transform="translate(100, 60)"><rect x="-60.2" y="-27" width="120.4" height="54"/>
        <g class="label" transform="translate(-45, -12)"><foreignObject width="90" height="24">
        <div xmlns="http://www.w3.org/1999/xhtml" style="white-space:nowrap;line-height:1.5;text-align:center"><span><p style="margin:0">Ship it</p></span></div>
        </foreignObject></g></g>"##,
        "mermaid",
    );
    assert_eq!(sketch.kinds(), "box text");
    assert_eq!(sketch.all("text"), ["Ship it"]);
    assert_eq!(sketch.all("align"), ["center"]);
}
