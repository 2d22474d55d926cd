//! What most tests start from: a member with a project and a design in it.

use easel_access::{OrgRole, sha256_hex};
use easel_workspace::Settings;
use reqwest::Method;
use serde_json::{Value, json};

use super::{Person, TestApp};

pub const MIB: usize = 1 << 20;
pub const PICTURE: &[u8] = br#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><rect width="40" height="20"/></svg>"#;

pub struct Studio {
    pub app: TestApp,
    /// Owns the project, and is a plain member of the organisation.
    pub owner: Person,
    pub project: String,
    /// Holds the artboard `slide`, with the layers `card` and `title`.
    pub document: String,
}

impl Studio {
    pub async fn new() -> Self {
        Self::with(|_| {}).await
    }

    pub async fn with(configure: impl Fn(&mut Settings) + Send + Sync + 'static) -> Self {
        let app = TestApp::with(move |settings| {
            settings.agent_rate = 0;
            configure(settings);
        })
        .await;
        let owner = app.member("Owner").await;
        let project = owner.create_project().await;
        let document = owner.create_design(&project).await;
        Self { app, owner, project, document }
    }

    /// A route under the project.
    pub fn at(&self, rest: &str) -> String {
        format!("/api/v1/projects/{}{rest}", self.project)
    }

    pub fn document_path(&self) -> String {
        format!("/api/v1/sessions/{}", self.document)
    }

    /// A new account with this role in the project.
    pub async fn colleague(&self, name: &str, role: &str) -> Person {
        let person = self.app.member(name).await;
        self.owner.add_member(&self.project, &person, role).await;
        person
    }

    pub async fn admin(&self) -> Person {
        self.app.person("Admin", OrgRole::Admin).await
    }

    /// The audit events of one action.
    pub async fn audited(&self, action: &str) -> Vec<Value> {
        let log = self.admin().await.get("/api/v1/audit").await.ok();
        each(&log["events"]).filter(|event| event["action"] == action).cloned().collect()
    }

    pub async fn layer(&self, id: &str) -> Value {
        let document = self.owner.get(&self.document_path()).await.ok();
        each(&document["inputs"]["boxes"])
            .find(|layer| layer["id"] == id)
            .cloned()
            .unwrap_or_default()
    }

    /// An embedded font under a family name of the same length that only a project can have.
    pub async fn brand_font(&self) -> (String, Vec<u8>) {
        let rules = self.owner.get(&format!("{}/fonts.css", self.document_path())).await.bytes;
        let rules = String::from_utf8(rules.to_vec()).unwrap();
        let rule = rules.lines().find(|rule| rule.contains("easel-mono")).unwrap();
        let mut font = self.owner.get(rule.split('"').nth(1).unwrap()).await.bytes.to_vec();
        let family = easel_render::probe_font(&font).unwrap().family;
        let name: Vec<u8> = family.encode_utf16().flat_map(u16::to_be_bytes).collect();
        while let Some(at) = font.windows(name.len()).position(|bytes| bytes == name) {
            font[at + 1] = b'X';
        }
        (format!("X{}", &family[1..]), font)
    }

    /// Adds a picture on the pasteboard, and gives its id.
    pub async fn place_svg(&self, file: &[u8]) -> String {
        let images = format!("{}/images", self.document_path());
        let sent = self.owner.send_bytes(reqwest::Method::POST, &images, file.to_vec()).await.ok();
        let id = format!("logo-{}", self.revision().await);
        let layer = json!({ "id": id, "kind": "image", "image": sent["image"] });
        let edit = json!({ "layerOperations": [{ "op": "add", "layer": layer }] });
        let mut tab = self.owner.open(&self.document).await;
        tab.send(json!({ "t": "edit", "editId": id, "label": "Add picture", "edit": edit })).await;
        tab.next("ack").await;
        id
    }

    pub async fn revision(&self) -> Value {
        self.owner.get(&self.document_path()).await.ok()["rev"].take()
    }
}

impl Person {
    pub async fn create_design(&self, project: &str) -> String {
        let boxes = json!([
            { "id": "slide", "kind": "frame", "x": 0, "y": 0, "w": 400, "h": 200, "bg": "#ffffff" },
            { "id": "card", "kind": "box", "frame": "slide", "x": 10, "y": 120, "w": 60, "h": 40, "bg": "#2255aa" },
            { "id": "title", "kind": "text", "frame": "slide", "x": 10, "y": 10, "w": 380, "h": 90, "text": "Quarterly plan" },
        ]);
        let design = json!({ "toolId": "design", "inputs": { "boxes": boxes }, "meta": { "label": "Deck" } });
        self.post(&format!("/api/v1/projects/{project}/sessions"), design).await.text_at("/id")
    }

    /// Uploads to a route that ends in `/files`, and returns the finished file.
    pub async fn upload(&self, files: &str, content_type: &str, bytes: &[u8]) -> Value {
        let id = self.post(files, declaration(content_type, bytes)).await.text_at("/file/id");
        for (index, part) in bytes.chunks(MIB).enumerate() {
            self.send_bytes(Method::PUT, &format!("{files}/{id}/parts/{index}"), part.to_vec())
                .await
                .ok();
        }
        self.post(&format!("{files}/{id}/finalize"), json!({})).await.ok()["file"].take()
    }
}

/// What begins the upload of these bytes.
pub fn declaration(content_type: &str, bytes: &[u8]) -> Value {
    let parts: Vec<_> = bytes
        .chunks(MIB)
        .map(|part| json!({ "size": part.len(), "checksum": sha256_hex(part) }))
        .collect();
    json!({ "name": "Upload", "size": bytes.len(), "checksum": sha256_hex(bytes), "contentType": content_type, "parts": parts })
}

/// An object with some members added or replaced.
pub fn with(mut object: Value, members: Value) -> Value {
    object.as_object_mut().unwrap().extend(members.as_object().unwrap().clone());
    object
}

#[track_caller]
pub fn each(list: &Value) -> std::slice::Iter<'_, Value> {
    list.as_array().unwrap_or_else(|| panic!("not a list: {list}")).iter()
}

/// The value at `pointer` in each item of a list.
#[track_caller]
pub fn column(list: &Value, pointer: &str) -> Value {
    each(list).map(|item| item.pointer(pointer).cloned().unwrap_or_default()).collect()
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not text: {value}"))
}

/// Asserts that `actual` holds every member of `expected`, at any depth.
#[track_caller]
pub fn assert_holds(actual: &Value, expected: Value) {
    fn holds(actual: &Value, expected: &Value) -> bool {
        match expected {
            Value::Object(members) => {
                members.iter().all(|(name, value)| holds(&actual[name], value))
            }
            _ => actual == expected,
        }
    }
    assert!(holds(actual, &expected), "expected {expected}\nin {actual}");
}

pub async fn probe_image(file: &[u8]) -> easel_picture::Info {
    let runtime = tokio::runtime::Handle::current();
    let images = easel_picture::Images::in_memory(easel_fonts::bundled().for_pictures(), runtime);
    images.insert(file.to_vec().into()).await.unwrap().1.info().clone()
}
