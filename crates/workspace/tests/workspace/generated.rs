//! `UPDATE_GENERATED=1 cargo test -p easel-workspace generated` rewrites the description.
//! `npm run generate` in `web/` then makes the web app's types from it.

use std::fs;
use std::path::Path;

#[test]
fn the_committed_openapi_description_is_fresh() {
    let expected = easel_workspace::openapi().to_pretty_json().unwrap() + "\n";
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web/src/generated/openapi.json");
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        fs::write(&file, &expected).unwrap();
    }
    let is_fresh = fs::read_to_string(&file).unwrap() == expected;
    assert!(
        is_fresh,
        "openapi.json is stale; run the tests with UPDATE_GENERATED=1, then `npm run generate`"
    );
}
