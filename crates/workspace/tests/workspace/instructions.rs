//! The text that a person pastes to an agent, run as the agent would run it.

use std::io::{Cursor, Read};
use std::path::Path;

use easel_access::sha256_hex;
use serde_json::{Value, json};

use crate::support::*;

/// What a command prints.
async fn run(command: &str, folder: &Path) -> String {
    let mut shell = tokio::process::Command::new("sh");
    shell.args(["-c", command]).current_dir(folder).env("no_proxy", "*");
    let output = shell.output().await.unwrap();
    String::from_utf8(output.stdout).unwrap()
}

#[tokio::test]
async fn its_curl_lines_join_list_call_save_and_send_a_picture_whatever_the_agents_name() {
    let (scene, mut editor) = Scene::new().await;
    let name = r#"it's "$(touch made)" `x` \ !"#;
    let made =
        scene.owner.post(&scene.invitations, json!({ "permission": "edit", "name": name })).await;
    let instructions = made.text_at("/instructions");
    assert!(instructions.len() < 4000, "{}", instructions.len());
    let lines: Vec<_> = instructions.lines().filter(|line| line.starts_with("curl ")).collect();
    let [join, list, call, look, send] = lines[..] else { panic!("{instructions}") };
    let call =
        &instructions[instructions.find(call).unwrap()..instructions.find("\nEOF").unwrap() + 4];
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();

    assert!(run(look, folder).await.starts_with("lolly_live_look: not-connected: "));
    let joined: Value = serde_json::from_str(&run(join, folder).await).unwrap();
    assert_eq!(joined["result"]["structuredContent"]["state"], "connected");
    assert_eq!(editor.next("peer-join").await["member"]["agent"]["label"], name);
    assert!(!folder.join("made").exists());
    let listed: Value = serde_json::from_str(&run(list, folder).await).unwrap();
    assert_eq!(each(&listed["result"]["tools"]).count(), 9);
    let context: Value = serde_json::from_str(&run(call, folder).await).unwrap();
    assert_eq!(context["documentId"], scene.document);
    let words = "Rock'n'roll, \"$HOME\" \\ `x`";
    let edit = json!({ "layerPatches": [{ "id": "card", "set": { "text": words } }] });
    run(
        &call.replace(r#"_context","arguments":{}"#, &format!(r#"_apply","arguments":{edit}"#)),
        folder,
    )
    .await;
    let document = scene.owner.get(&format!("/api/v1/sessions/{}", scene.document)).await;
    assert_eq!(document.text_at("/inputs/boxes/0/text"), words);
    assert_eq!(run(look, folder).await, "");
    assert!(std::fs::read(folder.join("look.png")).unwrap().starts_with(b"\x89PNG"));

    std::fs::write(folder.join("photo.jpg"), photo(9)).unwrap();
    let sent: Value = serde_json::from_str(&run(send, folder).await).unwrap();
    let edit = json!({ "layerPatches": [{ "id": "card", "set": { "image": sent["image"] } }] });
    run(
        &call.replace(r#"_context","arguments":{}"#, &format!(r#"_apply","arguments":{edit}"#)),
        folder,
    )
    .await;
    let document = scene.owner.get(&format!("/api/v1/sessions/{}", scene.document)).await;
    assert_eq!(document.text_at("/inputs/boxes/0/image/checksum"), sha256_hex(photo(9)));
    assert_eq!(context["imagePlacement"]["upload"], "/live/pictures");
    assert_eq!(context["capabilities"]["pictureUpload"], true);
}

#[tokio::test]
async fn share_the_paste_and_the_plugin_set_up_the_same_address_and_hold_no_secret() {
    let (scene, _editor) = Scene::new().await;
    let made = scene.owner.post(&scene.invitations, json!({ "permission": "edit" })).await;
    let (instructions, token) = (made.text_at("/instructions"), made.text_at("/token"));
    let connector = format!("{}/api/mcp/agents", scene.app.url);
    let (_, set_up) = instructions.split_once("## Set up once").unwrap();
    assert!(!set_up.contains(&token));

    let ways = scene.owner.get("/api/v1/agent-ways").await.ok();
    let reachable: Vec<_> = each(&ways["setUp"]).filter(|it| it["text"] != "").collect();
    let clients: Vec<_> = reachable.iter().map(|it| text(&it["client"])).collect();
    assert_eq!(clients, ["Claude Code", "Codex", "Gemini CLI", "Cursor", "VS Code", "Other"]);
    for line in reachable.iter().map(|it| text(&it["text"])) {
        assert!(line.contains(&connector) && set_up.contains(line), "{line}");
    }

    let plugin = scene.app.nobody().get(text(&ways["plugin"])).await.bytes;
    let mut plugin = zip::ZipArchive::new(Cursor::new(plugin)).unwrap();
    let mut read = |path| {
        let mut text = String::new();
        plugin.by_name(path).unwrap().read_to_string(&mut text).unwrap();
        text
    };
    assert!(read("skills/easel/SKILL.md").starts_with("---\nname: easel\n"));
    for manifest in ["mcp.json", ".claude-plugin/plugin.json", "gemini-extension.json"] {
        let manifest: Value = serde_json::from_str(&read(manifest)).unwrap();
        assert_eq!(manifest["mcpServers"]["easel"]["url"], connector);
    }
}

#[tokio::test]
async fn without_a_connector_nothing_points_at_it() {
    let studio = Studio::with(|settings| settings.live.no_connector = true).await;
    let _editor = studio.owner.open(&studio.document).await;
    let route = format!("{}/live-invitations", studio.document_path());
    let instructions =
        studio.owner.post(&route, json!({ "permission": "read" })).await.text_at("/instructions");
    assert!(instructions.contains("curl ") && !instructions.contains("/api/mcp/agents"));
    assert!(!instructions.contains("/live/pictures"), "a viewer sends no pictures");
    let ways = studio.owner.get("/api/v1/agent-ways").await.ok();
    assert_eq!((&ways["setUp"], &ways["plugin"]), (&json!([]), &Value::Null));
    assert_eq!(studio.owner.get("/info/easel-plugin.zip").await.status, 404);
}

#[tokio::test]
async fn a_client_whose_saved_token_has_ended_is_told_what_to_do() {
    let (scene, _editor) = Scene::new().await;
    let agent = scene.joined().await;
    let connector = format!("{}/api/mcp/agents", scene.app.url);
    let other = format!("{}/live/invite#token={}", scene.app.url, "a".repeat(43));
    assert!(agent.error("connect", json!({ "invitation": other })).await.contains(&connector));

    agent.result("disconnect", json!({})).await;
    let error = agent.error("connect", json!({ "invitation": other })).await;
    assert!(error.contains(": invitation-ended: ") && error.contains(&connector), "{error}");
    let refused = agent.call("connect", json!({})).await;
    assert_eq!((refused.status, &refused.json["code"]), (401, &json!("invitation-ended")));
    let challenge = refused.header("www-authenticate");
    assert!(challenge.starts_with(r#"Bearer realm="Easel invitation", error="invalid_token""#));
    assert!(refused.text_at("/error").starts_with("This invitation has ended: you disconnected."));
    assert!(challenge.contains(&connector) && refused.text_at("/error").contains(&connector));
    let anonymous = scene.app.nobody().post("/live/mcp", json!({})).await;
    assert_eq!(anonymous.header("www-authenticate"), r#"Bearer realm="Easel invitation""#);
}

#[tokio::test]
async fn bearer_may_be_written_in_any_case() {
    let (scene, _editor) = Scene::new().await;
    let made = scene.owner.post(&scene.invitations, json!({ "permission": "read" })).await;
    let key = scene.owner.invite(&scene.document, "viewer").await.secret;
    let ping = json!({ "jsonrpc": "2.0", "id": 1, "method": "ping" });
    for (path, token) in [("/live/mcp", made.text_at("/token")), (MCP, key)] {
        for scheme in ["bearer", "BEARER "] {
            let client =
                scene.app.nobody().with_header("authorization", &format!("{scheme} {token}"));
            assert_eq!(client.post(path, ping.clone()).await.status, 200, "{path} {scheme}");
        }
    }
}

#[tokio::test]
async fn replies_hold_little_but_what_was_asked_for_and_no_guidance_suggests_a_long_wait() {
    let (scene, _editor) = Scene::new().await;
    let agent = scene.joined().await;
    let found = agent.result("find", json!({ "query": "card" })).await;
    assert!(found.to_string().len() < 300, "{found}");
    assert_eq!(agent.result("status", json!({})).await["next"], "Connected. Nothing new.");

    let list = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/list" });
    let tools = agent.client.post("/live/mcp", list).await.ok().to_string();
    let skill = scene.owner.get("/info/skills/lolly/SKILL.md").await.bytes;
    let made = scene.owner.post(&scene.invitations, json!({ "permission": "edit" })).await;
    let guidance =
        [tools, String::from_utf8(skill.into()).unwrap(), made.text_at("/instructions")].concat();
    let waits = guidance.split("wait").skip(1).filter_map(|rest| {
        let rest = rest.trim_start_matches(['"', '`', ':', ' ']);
        rest[..rest.find(|c: char| !c.is_ascii_digit())?].parse::<u32>().ok()
    });
    assert_eq!(waits.max(), Some(50));
}
