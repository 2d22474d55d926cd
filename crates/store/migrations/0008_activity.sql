CREATE INDEX audit_events_by_time ON audit_events (at, seq);

-- An index of the audit log, which trails it and can be made again from it. One row stands for
-- all the events that are alike within one day and one block of the log.
CREATE TABLE audit_tallies (
    fingerprint TEXT PRIMARY KEY,
    day BIGINT NOT NULL,
    category TEXT NOT NULL,
    actor_kind TEXT NOT NULL,
    actor_id TEXT NOT NULL,
    -- The actor, or an agent's inviter.
    person_id TEXT,
    -- The agent that acted, or that a person invited or revoked.
    agent_id TEXT,
    -- The document that the events concern, or else the project.
    place_id TEXT,
    events BIGINT NOT NULL,
    first_seq BIGINT NOT NULL,
    last_seq BIGINT NOT NULL,
    search_text TEXT NOT NULL,
    -- Each event's number, followed by a space.
    seqs TEXT NOT NULL
);
CREATE INDEX audit_tallies_by_recency ON audit_tallies (last_seq, first_seq);
CREATE INDEX audit_tallies_by_actor ON audit_tallies (actor_id, actor_kind, last_seq);

-- The index's other half: what each agent did, and what was done to it, in each hour.
CREATE TABLE agent_hours (
    hour BIGINT NOT NULL,
    agent_id TEXT NOT NULL,
    events BIGINT NOT NULL,
    succeeded BIGINT NOT NULL,
    partial BIGINT NOT NULL,
    rejected BIGINT NOT NULL,
    accepted_ops BIGINT NOT NULL,
    rejected_ops BIGINT NOT NULL,
    invited BIGINT NOT NULL,
    revoked BIGINT NOT NULL,
    last_seq BIGINT NOT NULL,
    last_call_seq BIGINT,
    -- The last event that says which client the agent is, or that it has not said.
    last_report_seq BIGINT,
    PRIMARY KEY (hour, agent_id)
);

-- The last event that the index holds. At most one row.
CREATE TABLE audit_tallied (
    seq BIGINT NOT NULL,
    hash TEXT NOT NULL
);
