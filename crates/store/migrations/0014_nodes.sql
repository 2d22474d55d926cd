-- The servers of a cluster. Each renews its own row, by the database's clock.
CREATE TABLE nodes (
    id BIGINT PRIMARY KEY,
    expires_at BIGINT NOT NULL
);

-- Which node serves a document, or does a duty that only one may do.
CREATE TABLE leases (
    place TEXT PRIMARY KEY,
    node_id BIGINT NOT NULL REFERENCES nodes (id) ON DELETE CASCADE
);
CREATE INDEX leases_by_node ON leases (node_id);
