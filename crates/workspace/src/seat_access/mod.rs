//! Tells a room what a seat may do now.

mod pictures;

use async_trait::async_trait;
use bytes::Bytes;
use easel_access::{Action, AgentRole, Caller, Denial, InputLevel, SecretHash, Timestamp};
use easel_error::{Code, Error};
use easel_room::{AccessCheck, InputLock, InputLocks, Pictures};
use easel_store::Store;
use easel_store::document_records::DocumentRecord;
use easel_store::invitations::{Invitation, Lifetime};
use easel_store::users::User;
pub(crate) use pictures::Reach;
use quick_cache::sync::Cache;

use crate::agents::AgentAccess;
use crate::http::{ApiError, ApiResult};
use crate::{DocumentAccess, SignedIn, Workspace};

const MAX_CACHED: usize = 4096;

/// One person's or agent's right to one document.
#[derive(Clone)]
pub(crate) struct SeatAccess {
    workspace: Workspace,
    principal: Principal,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Principal {
    holder: Holder,
    document_id: String,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Holder {
    Browser(SecretHash),
    Agent { invitation_id: String, lifetime: Lifetime, is_for_project: bool },
}

/// All that was found out about a principal.
struct Facts {
    user: User,
    document: DocumentRecord,
    caller: Caller,
    expires_at: Option<Timestamp>,
}

impl SeatAccess {
    pub(crate) fn of_person(workspace: &Workspace, me: &SignedIn, document_id: &str) -> Self {
        Self::new(workspace, Holder::Browser(me.secret.clone()), document_id)
    }

    pub(crate) fn of_agent(
        workspace: &Workspace,
        invitation: &Invitation,
        document_id: &str,
    ) -> Self {
        let holder = Holder::Agent {
            invitation_id: invitation.id.clone(),
            lifetime: invitation.lifetime,
            is_for_project: invitation.document_id.is_none(),
        };
        Self::new(workspace, holder, document_id)
    }

    fn new(workspace: &Workspace, holder: Holder, document_id: &str) -> Self {
        Self {
            workspace: workspace.clone(),
            principal: Principal { holder, document_id: document_id.to_owned() },
        }
    }

    async fn look_up(&self) -> ApiResult<Facts> {
        let (store, document_id) = (&self.workspace.store, &self.principal.document_id);
        match &self.principal.holder {
            Holder::Browser(secret) => {
                let sign_in = store.sign_in(secret).await?.ok_or_else(ApiError::unauthorized)?;
                let DocumentAccess { document, caller, .. } =
                    DocumentAccess::require(store, &sign_in.user, document_id, Action::View)
                        .await?;
                Ok(Facts {
                    user: sign_in.user,
                    document,
                    caller,
                    expires_at: Some(sign_in.expires_at),
                })
            }
            Holder::Agent { invitation_id, .. } => {
                let access = AgentAccess::require(store, invitation_id).await?;
                let document = access.document(store, document_id).await?;
                let expires_at = access.invitation.fixed_expiry();
                Ok(Facts { user: access.inviter, document, caller: access.caller, expires_at })
            }
        }
    }

    async fn current_permissions(&self) -> ApiResult<easel_room::Permissions> {
        let Workspace(services) = &self.workspace;
        let access_epoch = services.store.known_access_epoch();
        if let Some(permissions) = services.permission_cache.0.get(&self.principal)
            && permissions.access_epoch == access_epoch
            && permissions.expires_at.is_none_or(|end| self.workspace.now() < end)
        {
            return Ok(permissions);
        }
        let Facts { user, document, caller, expires_at } = self.look_up().await?;
        let paused = caller.permit(Action::Suggest) == Err(Denial::AgentsPaused);
        let permissions = easel_room::Permissions {
            access_epoch,
            may_edit: paused || caller.may(Action::Suggest),
            suggests: caller.delegation == Some(AgentRole::Suggester),
            paused,
            locks: input_locks(&services.store, &document.tool_id, &user).await?,
            expires_at,
        };
        services.permission_cache.0.insert(self.principal.clone(), permissions.clone());
        Ok(permissions)
    }

    /// Keys keep the codes of the workspace tools. Everyone else just learns that access has ended.
    fn refusal(&self, error: ApiError) -> Error {
        match self.principal.holder {
            _ if error.code.is_server_fault() => error.into(),
            Holder::Agent { lifetime: Lifetime::Fixed, .. } => error.into(),
            Holder::Agent { .. } => easel_live::invitation_ended(),
            Holder::Browser(_) => Error::new(Code::AccessEnded, error.to_string()),
        }
    }
}

#[async_trait]
impl AccessCheck for SeatAccess {
    async fn permissions(&self) -> Result<easel_room::Permissions, Error> {
        self.current_permissions().await.map_err(|error| self.refusal(error))
    }
}

#[async_trait]
impl Pictures for SeatAccess {
    async fn picture(&self, source: &str) -> Result<Option<Bytes>, Error> {
        let Facts { user, document, .. } =
            self.look_up().await.map_err(|error| self.refusal(error))?;
        let store = &self.workspace.store;
        let reach = match self.principal.holder {
            Holder::Browser(_) => Reach::of_person(store, &user),
            Holder::Agent { lifetime: Lifetime::WhileOpen, .. } => {
                Reach::of_share_agent(store, &user, &document.project_id)
            }
            Holder::Agent { is_for_project: true, .. } => {
                Reach::of_project_key(store, &document.project_id)
            }
            Holder::Agent { .. } => Reach::of_document_key(store, &document.project_id),
        };
        reach.picture(source).await
    }
}

async fn input_locks(store: &Store, tool_id: &str, user: &User) -> ApiResult<InputLocks> {
    let locks = store.input_policy(tool_id).await?.rules_for(&user.groups).map(|(input, rule)| {
        let lock = match rule.level {
            InputLevel::Editable => InputLock::Editable,
            InputLevel::Choice => InputLock::Choice(rule.allow),
            InputLevel::Locked => InputLock::Locked,
            InputLevel::Hidden => InputLock::Hidden,
        };
        (input, lock)
    });
    Ok(InputLocks(locks.collect()))
}

/// Each principal's permissions, which hold for as long as the access epoch that they name.
pub(crate) struct PermissionCache(Cache<Principal, easel_room::Permissions>);

impl Default for PermissionCache {
    fn default() -> Self {
        Self(Cache::new(MAX_CACHED))
    }
}
