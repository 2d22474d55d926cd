CREATE TABLE audit_events (
    -- INTEGER makes this SQLite's own 64-bit row key, so that it needs no index beside the table.
    seq INTEGER PRIMARY KEY,
    at BIGINT NOT NULL,
    actor TEXT NOT NULL,
    action TEXT NOT NULL,
    subject TEXT NOT NULL,
    payload TEXT,
    prev_hash TEXT NOT NULL,
    hash TEXT NOT NULL
);
