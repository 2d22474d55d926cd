//! Good inputs, for the mutator to start from.

use serde_json::{Value, json};

pub const MARKUP: &[&str] = &[
    "Plain **bold *both* bold** and _italic_ \\*not\\*",
    "- one\n- two {#c00 w700 u|red {s|struck}}\n\n1. first\n22. second",
    "{mono #11223344|code}_a_b_ ***three*** {|} {w900|open",
];

pub const GRADIENTS: &[&str] = &[
    "lin_90_ff8800-0_202040-100",
    "rad.oklab_0_00000000-0_ffffffcc-55.5_123-100",
    "con.oklch.longer_270_f00-0_0f0-33_00f-66_f00-100",
];

pub const PATHS: &[&str] = &[
    "1!line!0_0!0_1!1",
    "1!cubic!1_0!0!0!0!0.2!0!s_1!0.5!-0.1!-0.2!0!0.3!c_0!1*1!line!1_0.2!0.2_0.4!0.2_0.3!0.4",
    "1!catmull-rom!0!0.5_0!1_0.3!0_0.6!1_1!0",
    "1!bspline!1_0!0_1!0_1!1_0!1",
];

pub const SVG_PATHS: &[&str] = &[
    "M10 10h50v30z",
    "m0,0 C1 2 3 4 5 6s1 1 2 2Q9 9 20 0t5 5",
    "M0 0A30 50 15 1 0 80 20a1 1 0 0 1 9 9L3 3zM5 5l1e1-.5",
];

pub fn deck() -> Value {
    json!([
        { "id": "one", "kind": "frame", "x": 0, "y": 0, "w": 320, "h": 180, "bg": "#ffffff" },
        { "id": "title", "kind": "text", "frame": "one", "x": 10, "y": 10, "w": 200, "h": 40, "text": "Hello" },
        { "id": "pair", "kind": "group", "frame": "one" },
        { "id": "card", "kind": "box", "frame": "one", "group": "pair", "x": 10, "y": 90, "w": 60, "h": 40, "bg": "#101828" },
        { "id": "link", "kind": "path", "frame": "one", "bindStart": "title", "bindEnd": "card", "stroke": "#000" },
    ])
}

/// Edits of [`deck`].
pub fn edits() -> Vec<Value> {
    let column = json!({ "$style": "body", "x": 0, "w": 90, "h": 20 });
    let layers = [
        json!({ "id": "a", "$artboard": true, "x": 400, "y": 0, "w": 100, "h": 100 }),
        json!({ "id": "a", "$in": "one", "$style": "title", "x": 5, "y": 5, "w": 200, "h": 90, "text": MARKUP[1], "fitText": true }),
        json!({
            "id": "a", "$in": "one", "$points": [[10, 20], [50, 5], [110, 120]], "$tension": 0.5,
            "stroke": "#000", "strokeW": 2, "strokeDashArray": "4 2",
        }),
        json!({ "id": "a", "$in": "one", "$d": SVG_PATHS[2], "bg": "{color.semantic.primary}", "rot": 30 }),
        json!({ "id": "a", "$in": "one", "w": 50, "h": 50, "grad": GRADIENTS[0], "$tint": "#ff0000", "opacity": 50, "blur": 2 }),
        json!({ "id": "a", "$in": "one", "$stack": {
            "x": 10, "y": 10, "w": 90, "pitch": 30, "items": ["A", "B"], "item": [{ "slot": "line", "$style": "body", "h": 20 }],
            "divider": { "x": 0, "w": 90, "dy": -2, "stroke": "#cccccc", "strokeW": 1 },
        }}),
        json!({ "id": "a", "$in": "one", "$grid": {
            "x": 0, "y": 0, "columns": 2, "colWidth": 60, "colGap": 8, "rowPitch": 50,
            "cell": [{ "slot": "card", "w": 60, "h": 40, "bg": "#eeeeee" }, { "slot": "name", "$style": "label", "h": 20 }],
            "items": [{ "name": "A" }, { "name": "B", "card": null }, { "name": "C", "card": { "bg": "#ff0000" } }],
        }}),
        json!({ "id": "a", "$in": "one", "$table": { "x": 5, "y": 6, "pitch": 25, "columns": [column, column], "rows": [["a", "b"], ["c", "d"]] } }),
    ];
    let additions = layers
        .into_iter()
        .map(|layer| json!({ "layerOperations": [{ "op": "add", "layer": layer }] }));
    let others = [
        json!({ "layerOperations": [
            { "op": "duplicate", "id": "one", "newId": "two", "offset": { "x": 400, "y": 0 } },
            { "op": "remove", "id": "two", "cascade": true },
        ] }),
        json!({ "layerOperations": [{ "op": "move", "id": "pair", "dx": 3, "dy": -3 }] }),
        json!({ "layerPatches": [{ "id": "title", "set": { "text": MARKUP[0], "fontSize": 18 }, "unset": ["bg"] }, { "id": "card", "set": { "radius": 8 } }] }),
    ];
    additions.chain(others).collect()
}

/// `ID` stands for an id that is new in each message.
pub fn mcp_messages() -> Vec<Value> {
    let request = |method: &str, params: Value| json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
    let meta = json!({ "io.modelcontextprotocol/clientInfo": { "name": "codex" }, "tools.lolly/agent": { "model": "a/b", "provider": "c" } });
    let call = |name: &str, arguments: Value| {
        request("tools/call", json!({ "name": name, "arguments": arguments, "_meta": meta }))
    };
    let ops = json!([
        { "k": "add", "col": "boxes", "id": "a", "row": { "x": 1, "text": "Hi" }, "orderKey": "m" },
        { "k": "geom", "col": "boxes", "id": "card", "fields": { "rot": 15 } },
        { "k": "order", "col": "boxes", "id": "card", "orderKey": "a" },
        { "k": "param", "key": "background", "value": "#123456" },
    ]);
    vec![
        request(
            "initialize",
            json!({ "protocolVersion": "2025-06-18", "clientInfo": { "name": "claude-code", "version": "1" } }),
        ),
        json!([request("ping", json!({})), request("tools/list", json!({ "cursor": "a" })), { "jsonrpc": "2.0", "method": "notifications/initialized" }]),
        call(
            "read_document",
            json!({ "artboardId": "one", "ids": ["card"], "fields": ["x"], "since": "1", "offset": 0, "limit": 5 }),
        ),
        call("find_layers", json!({ "query": "hello", "kind": "text", "selection": false })),
        call(
            "apply_document_ops",
            json!({ "batchId": "ID", "expectedRevision": 1, "ops": ops, "includeState": true }),
        ),
        call(
            "edit_layers",
            json!({ "transactionId": "ID", "ifRevision": "1", "onConflict": "merge", "label": "A", "layerPatches": [{ "id": "card", "set": { "x": 4 } }] }),
        ),
        call(
            "look_at_document",
            json!({ "region": { "x": 0, "y": 0, "w": 40, "h": 20 }, "maxSide": 128 }),
        ),
        call("export_document", json!({ "format": "png", "artboardId": "one", "scale": 0.1 })),
        call("undo_edit", json!({})),
    ]
}

pub fn socket_frames() -> Vec<Value> {
    let mut frames = vec![
        json!({ "t": "undo", "editId": "ID" }),
        json!({ "t": "redo", "editId": "ID" }),
        json!({ "t": "paint", "ids": ["one", "title", "link"] }),
        json!({ "t": "checks" }),
        json!({ "t": "preview", "revision": 1 }),
        json!({ "t": "preview", "revision": null, "proposalId": "none" }),
        json!({ "t": "presence", "cursor": { "x": 1, "y": 2 }, "selection": ["card"] }),
        json!({ "t": "claim", "requestId": "ID", "action": "acquire", "target": { "kind": "text", "collection": "boxes", "ids": ["title"], "field": "text" } }),
        json!({ "t": "claim", "requestId": "ID", "action": "renew", "claimId": "none" }),
        json!({ "t": "pause-agent", "id": "agent_none", "paused": true }),
    ];
    for edit in edits().into_iter().skip(7) {
        frames.push(json!({ "t": "draft", "seq": 1, "edit": edit, "carets": "title" }));
        frames.push(json!({ "t": "edit", "editId": "ID", "label": "Edit", "edit": edit }));
    }
    frames
}
