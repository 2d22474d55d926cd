-- All that has happened to one agent's proposal in one document: a step was suggested, or steps were settled.
CREATE TABLE proposal_events (
    session_id TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    seq BIGINT NOT NULL,
    body TEXT NOT NULL,
    -- Only for a suggested step, and only until it is settled.
    change TEXT,
    PRIMARY KEY (session_id, agent_id, seq)
);

CREATE TABLE threads (
    id TEXT PRIMARY KEY,
    session_id TEXT NOT NULL,
    -- With a layer, x and y count from its corner.
    layer_id TEXT,
    -- Without a layer, the page that x and y are on.
    page_id TEXT,
    x DOUBLE PRECISION NOT NULL,
    y DOUBLE PRECISION NOT NULL,
    resolved_at BIGINT
);
CREATE INDEX threads_by_session ON threads (session_id);

CREATE TABLE comments (
    id TEXT PRIMARY KEY,
    session_id TEXT NOT NULL,
    thread_id TEXT NOT NULL,
    -- Counts a document's comments from 1.
    position BIGINT NOT NULL,
    -- For an agent's comment, its inviter.
    author_id TEXT NOT NULL,
    author_name TEXT NOT NULL,
    agent_id TEXT,
    agent_name TEXT,
    text TEXT NOT NULL,
    at BIGINT NOT NULL
);
CREATE INDEX comments_by_session ON comments (session_id, position);

-- The people and agents to whom a comment is addressed.
CREATE TABLE mentions (
    comment_id TEXT NOT NULL,
    session_id TEXT NOT NULL,
    -- `person` or `agent`.
    kind TEXT NOT NULL,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    picked_up_at BIGINT,
    PRIMARY KEY (session_id, id, comment_id)
);
