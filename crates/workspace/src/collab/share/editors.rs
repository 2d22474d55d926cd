//! Who has which document open. A Share grant lasts only as long as its inviter does.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use easel_access::Timestamp;
use easel_live::EditorError;
use easel_store::share_grants::ShareGrant;
use parking_lot::Mutex;

use super::grant::OpenedGrant;
use super::{End, Share};
use crate::Workspace;

/// Long enough for a reload, or for a page to find a restarted server.
const GRACE: Duration = Duration::from_secs(15);

/// A document's id and a person's.
type Key = (String, String);

pub(super) struct Editors {
    known: Mutex<HashMap<Key, Editor>>,
    openings: AtomicU64,
    /// When everybody's editor closed, as far as this process knows.
    started_at: Timestamp,
}

struct Editor {
    tabs: usize,
    /// The number of its newest tab, among all that were ever opened.
    opening: u64,
    last_closed_at: Timestamp,
}

/// One open tab. Dropping it closes the tab.
pub(crate) struct OpenTab {
    workspace: Workspace,
    key: Key,
}

impl Editors {
    pub fn new(started_at: Timestamp) -> Self {
        Self { known: Mutex::default(), openings: AtomicU64::new(0), started_at }
    }

    pub fn is_open(&self, session_id: &str, user_id: &str) -> bool {
        self.closed_at(session_id, user_id).is_none()
    }

    pub fn last_opened_by(&self, user_id: &str) -> Option<String> {
        let known = self.known.lock();
        let open = known.iter().filter(|((_, user), editor)| user == user_id && editor.tabs > 0);
        open.max_by_key(|(_, editor)| editor.opening).map(|((session_id, _), _)| session_id.clone())
    }

    pub fn has_left(&self, session_id: &str, user_id: &str, now: Timestamp) -> bool {
        self.closed_at(session_id, user_id).is_some_and(|at| now.since(at) >= GRACE)
    }

    /// Counts the person's editor as having closed just now, unless it is open.
    pub fn expect(&self, session_id: &str, user_id: &str, now: Timestamp) {
        let closed = Editor { tabs: 0, opening: 0, last_closed_at: now };
        let mut known = self.known.lock();
        known.entry((session_id.to_owned(), user_id.to_owned())).or_insert(closed).last_closed_at =
            now;
    }

    pub fn forget_those_who_left(&self, now: Timestamp) {
        self.known
            .lock()
            .retain(|_, editor| editor.tabs > 0 || now.since(editor.last_closed_at) < GRACE);
    }

    fn closed_at(&self, session_id: &str, user_id: &str) -> Option<Timestamp> {
        match self.known.lock().get(&(session_id.to_owned(), user_id.to_owned())) {
            Some(editor) => (editor.tabs == 0).then_some(editor.last_closed_at),
            None => Some(self.started_at),
        }
    }
}

impl Share {
    pub(crate) async fn editor_opened(
        &self,
        workspace: &Workspace,
        session_id: &str,
        user_id: &str,
    ) -> Result<OpenTab, EditorError> {
        let (key, now) = ((session_id.to_owned(), user_id.to_owned()), workspace.now());
        // Coming back too late revives nothing.
        if self.editors.has_left(session_id, user_id, now) {
            self.end(workspace, End::Lapsed, |grant| belongs(grant, &key))
                .await
                .map_err(EditorError::internal)?;
        }
        let mut known = self.editors.known.lock();
        let editor =
            known.entry(key.clone()).or_insert(Editor { tabs: 0, opening: 0, last_closed_at: now });
        editor.tabs += 1;
        editor.opening = self.editors.openings.fetch_add(1, Ordering::Relaxed);
        Ok(OpenTab { workspace: workspace.clone(), key })
    }
}

impl OpenTab {
    /// After a restart, the person's agents are back in People before their next call.
    pub async fn reseat_agents(&self) {
        let Self { workspace, key } = self;
        let joined = workspace.share.select(workspace, |held| {
            let grant = held.lock();
            belongs(&grant, key) && grant.joined_as.is_some()
        });
        for held in joined.await.unwrap_or_default() {
            if let Ok(Some(grant)) = OpenedGrant::open(workspace, held).await {
                grant.seat().await.ok();
            }
        }
    }
}

impl Drop for OpenTab {
    fn drop(&mut self) {
        if let Some(editor) = self.workspace.share.editors.known.lock().get_mut(&self.key) {
            *editor =
                Editor { tabs: editor.tabs - 1, last_closed_at: self.workspace.now(), ..*editor };
        }
    }
}

fn belongs(grant: &ShareGrant, (session_id, user_id): &Key) -> bool {
    grant.session_id == *session_id && grant.inviter_id == *user_id
}
