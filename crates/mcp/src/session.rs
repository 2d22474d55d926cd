//! Session ids that carry a client's introduction to its later requests.
//!
//! An id holds the report itself and is signed with the caller's credential. So the server keeps
//! nothing for it, it outlives a restart, and it labels no other credential's calls.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use hmac::{Hmac, KeyInit, Mac};
use serde_json::Value;
use sha2::Sha256;

use crate::ClientReport;

pub struct Session {
    pub nonce: u64,
    pub client: Option<ClientReport>,
}

impl Session {
    pub fn begin(client: Option<ClientReport>) -> Self {
        Self { nonce: rand::random(), client }
    }

    pub fn id(&self, credential: &str) -> String {
        let meta = Value::from(self.client.as_ref().map(ClientReport::to_meta));
        let payload = [&self.nonce.to_be_bytes(), meta.to_string().as_bytes()].concat();
        let signature = signer(credential, &payload).finalize().into_bytes();
        format!("{}.{}", URL_SAFE_NO_PAD.encode(payload), URL_SAFE_NO_PAD.encode(signature))
    }

    pub fn from_id(id: &str, credential: &str) -> Option<Self> {
        let (payload, signature) = id.split_once('.')?;
        let payload = URL_SAFE_NO_PAD.decode(payload).ok()?;
        signer(credential, &payload).verify_slice(&URL_SAFE_NO_PAD.decode(signature).ok()?).ok()?;
        let (nonce, meta) = payload.split_first_chunk()?;
        let client = ClientReport::from_meta(&serde_json::from_slice(meta).ok()?, None);
        Some(Self { nonce: u64::from_be_bytes(*nonce), client })
    }
}

fn signer(credential: &str, payload: &[u8]) -> Hmac<Sha256> {
    Hmac::<Sha256>::new_from_slice(credential.as_bytes())
        .expect("HMAC takes a key of any length")
        .chain_update(payload)
}
