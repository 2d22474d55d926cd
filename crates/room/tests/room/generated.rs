//! The web app's socket types follow the frames. `UPDATE_GENERATED=1 cargo test -p easel-room` rewrites them.

use std::{fs, path::Path};

use easel_render::{
    CellGeometry, Fragment, LinkBox, Position, TextGeometry, TextLine, Warning, WarningCode,
};
use easel_room::protocol::*;
use serde_json::Value;
use ts_rs::{Config, TS};

macro_rules! declarations {
    ($($name:ty),+ $(,)?) => { [$(format!("export {}\n", <$name>::decl(&Config::default()))),+].concat() };
}

#[test]
fn the_typescript_frames_are_fresh() {
    let declarations = declarations![
        Value,
        PlacedRow,
        MovedArtboard,
        PageList,
        DocumentState,
        SeatRole,
        Via,
        AgentPresence,
        Member,
        DepartureReason,
        Departure,
        Named,
        StepKind,
        StepInfo,
        Position,
        TextLine,
        LinkBox,
        TextGeometry,
        CellGeometry,
        Fragment,
        WarningCode,
        Warning,
        KeptField,
        UndoState,
        Point,
        ClaimKind,
        ClaimTarget,
        ClaimAction,
        ClaimReason,
        Claim,
        ClientFrame,
        ServerFrame,
    ];
    let expected = format!(
        "// Generated from crates/room/src/protocol.rs. Do not edit.\nimport type {{ Edit }} from \"./edit\";\nimport type {{ Row }} from \"./fields\";\n\n{declarations}"
    );
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web/src/generated/protocol.ts");
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(&file, &expected).unwrap();
    }
    assert!(
        fs::read_to_string(&file).unwrap() == expected,
        "protocol.ts is stale; run the tests with UPDATE_GENERATED=1"
    );
}
