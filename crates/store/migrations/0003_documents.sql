CREATE TABLE documents (
    session_id TEXT PRIMARY KEY,
    revision BIGINT NOT NULL,
    -- Rises each time a room opens, so that an earlier room can no longer commit.
    room_epoch BIGINT NOT NULL,
    updated_by TEXT NOT NULL,
    updated_at BIGINT NOT NULL
);

-- A document is its snapshot plus the steps after it.
CREATE TABLE snapshots (
    session_id TEXT PRIMARY KEY,
    revision BIGINT NOT NULL,
    bytes BLOB NOT NULL
);

CREATE TABLE steps (
    session_id TEXT NOT NULL,
    revision BIGINT NOT NULL,
    kind TEXT NOT NULL,
    label TEXT NOT NULL,
    at BIGINT NOT NULL,
    actor TEXT NOT NULL,
    author_id TEXT NOT NULL,
    author_name TEXT NOT NULL,
    agent_id TEXT,
    agent_name TEXT,
    -- The revision that an undo or a redo takes back.
    undoes BIGINT,
    change TEXT NOT NULL,
    version_name TEXT,
    PRIMARY KEY (session_id, revision)
);

CREATE TABLE receipts (
    session_id TEXT NOT NULL,
    holder TEXT NOT NULL,
    transaction_id TEXT NOT NULL,
    -- Counts a Share grant's receipts from 1. For other holders it is 0.
    ordinal BIGINT NOT NULL,
    fingerprint TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (session_id, holder, transaction_id)
);

-- The pictures that a document may show. Knowing a checksum alone gives no access.
CREATE TABLE document_images (
    session_id TEXT NOT NULL,
    checksum TEXT NOT NULL,
    PRIMARY KEY (session_id, checksum)
);
CREATE INDEX document_images_by_checksum ON document_images (checksum);

CREATE TABLE paused_agents (
    session_id TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    PRIMARY KEY (session_id, agent_id)
);
