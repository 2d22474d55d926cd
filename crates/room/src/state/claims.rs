//! Editing claims: a short lease on what a person is dragging or typing in.

use std::{collections::HashSet, time::Duration};

use easel_access::{Timestamp, random_id};
use easel_document::{Change, Document, Field, Touch};
use easel_error::{Code, Error};

use crate::{
    Author, Person, Result,
    protocol::{Claim, ClaimKind, ClaimReason, ClaimTarget},
};

const LEASE: Duration = Duration::from_secs(10);
const MAX_PER_SEAT: usize = 2;
const MAX_IDS: usize = 200;
const TRANSFORM_FIELDS: [Field; 9] = [
    Field::W,
    Field::H,
    Field::Rot,
    Field::LayoutW,
    Field::LayoutH,
    Field::LayoutAbsolute,
    Field::LayoutX,
    Field::LayoutY,
    Field::LayoutAngle,
];

#[derive(Clone, Default)]
pub(crate) struct Claims(Vec<Held>);

#[derive(Clone)]
struct Held {
    claim: Claim,
    user_id: String,
}

pub(crate) struct Denied {
    pub reason: ClaimReason,
    /// The name of the person in the way.
    pub blocked_by: Option<String>,
}

impl From<ClaimReason> for Denied {
    fn from(reason: ClaimReason) -> Self {
        Self { reason, blocked_by: None }
    }
}

impl Claims {
    pub fn list(&self) -> Vec<Claim> {
        self.0.iter().map(|held| held.claim.clone()).collect()
    }

    pub fn acquire(
        &mut self,
        owner: &str,
        person: Person,
        target: ClaimTarget,
        document: &Document,
        now: Timestamp,
    ) -> Result<Claim, Denied> {
        check_target(&target, document)?;
        self.remove(|claim| claim.expires_at <= now.millis());
        if self.0.iter().filter(|held| held.claim.owner == owner).count() >= MAX_PER_SEAT {
            return Err(ClaimReason::ClaimLimit.into());
        }
        if let Some(rival) = self
            .0
            .iter()
            .find(|held| held.claim.owner != owner && held.claim.target.overlaps(&target, document))
        {
            return Err(Denied {
                reason: ClaimReason::Claimed,
                blocked_by: Some(rival.claim.name.clone()),
            });
        }
        let claim = Claim {
            id: random_id("clm_"),
            owner: owner.to_owned(),
            name: person.name,
            target,
            expires_at: (now + LEASE).millis(),
        };
        self.0.push(Held { claim: claim.clone(), user_id: person.id });
        Ok(claim)
    }

    pub fn renew(&mut self, owner: &str, id: &str, now: Timestamp) -> Result<Claim, Denied> {
        let mut claims = self.0.iter_mut().map(|held| &mut held.claim);
        let claim = claims.find(|claim| {
            claim.id == id && claim.owner == owner && claim.expires_at > now.millis()
        });
        let claim = claim.ok_or(ClaimReason::ClaimLost)?;
        claim.expires_at = (now + LEASE).millis();
        Ok(claim.clone())
    }

    /// Whether any was removed.
    pub fn remove(&mut self, ends: impl Fn(&Claim) -> bool) -> bool {
        let before = self.0.len();
        self.0.retain(|held| !ends(&held.claim));
        self.0.len() < before
    }

    /// Refuses a change to what someone else holds. An agent is bound by its inviter's claims too.
    pub fn admit(
        &self,
        change: &Change,
        document: &Document,
        author: &Author,
        may_remove: bool,
        now: Timestamp,
    ) -> Result<()> {
        let binding =
            self.0.iter().filter(|held| author.agent.is_some() || held.user_id != author.person.id);
        for Held { claim, .. } in binding.filter(|held| held.claim.expires_at > now.millis()) {
            let target = &claim.target;
            let layer = change.touched().find(|(id, touch)| match touch {
                Touch::Added => false,
                Touch::Removed => !may_remove && target.covers(id, document),
                Touch::Updated { fields, .. } => {
                    fields.iter().any(|field| target.guards(*field)) && target.covers(id, document)
                }
            });
            let input = change.input_ids().find(|id| target.param.as_deref() == Some(id));
            if let Some(id) = layer.map(|(id, _)| id.as_str()).or(input) {
                let doing = if target.kind == ClaimKind::Text { "typing in" } else { "moving" };
                let message = format!(
                    "{} is {doing} {id:?}. Leave it out, or try again in a few seconds.",
                    claim.name
                );
                return Err(Error::new(Code::Claimed, message));
            }
        }
        Ok(())
    }
}

fn check_target(target: &ClaimTarget, document: &Document) -> Result<(), ClaimReason> {
    let names_one_thing = match (target.kind, &target.field, &target.param) {
        (ClaimKind::Transform, None, None) => true,
        (ClaimKind::Text, Some(field), None) => Field::from_name(field).is_some(),
        (ClaimKind::Text, None, Some(param)) => param.len() <= 256,
        _ => false,
    };
    let distinct = target.ids.iter().collect::<HashSet<_>>().len() == target.ids.len();
    let least = usize::from(target.param.is_none());
    if target.collection != "boxes"
        || !names_one_thing
        || !distinct
        || !(least..=MAX_IDS).contains(&target.ids.len())
    {
        return Err(ClaimReason::InvalidTarget);
    }
    if target.is_gone(document) { Err(ClaimReason::TargetGone) } else { Ok(()) }
}

impl ClaimTarget {
    pub(crate) fn is_gone(&self, document: &Document) -> bool {
        self.ids.iter().any(|id| document.layer(id).is_none())
    }

    /// A claim on a container covers all that it holds.
    fn covers(&self, id: &str, document: &Document) -> bool {
        let names = |id: &str| self.ids.iter().any(|claimed| claimed == id);
        self.param.is_none()
            && (names(id) || document.ancestors(id).any(|container| names(container.id())))
    }

    fn guards(&self, field: Field) -> bool {
        match self.kind {
            ClaimKind::Transform => field.is_positional() || TRANSFORM_FIELDS.contains(&field),
            ClaimKind::Text => self.field.as_deref() == Some(field.name()),
        }
    }

    fn overlaps(&self, other: &Self, document: &Document) -> bool {
        let reaches =
            |one: &Self, another: &Self| another.ids.iter().any(|id| one.covers(id, document));
        (self.kind, &self.field, &self.param) == (other.kind, &other.field, &other.param)
            && (self.param.is_some() || reaches(self, other) || reaches(other, self))
    }
}
