-- One row.
CREATE TABLE instance (
    id BIGINT PRIMARY KEY,
    -- Rises with every change that can take access away.
    access_epoch BIGINT NOT NULL,
    signing_key TEXT NOT NULL
);
