CREATE TABLE users (
    id TEXT PRIMARY KEY,
    -- In lower case.
    email TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    password_hash TEXT,
    -- The identity provider's issuer and its name for this person.
    provider_subject TEXT UNIQUE,
    created_at BIGINT NOT NULL,
    last_sign_in_at BIGINT,
    disabled_at BIGINT
);

CREATE TABLE user_groups (
    user_id TEXT NOT NULL REFERENCES users (id),
    name TEXT NOT NULL,
    -- 'admin' or 'provider'. Each replaces only its own rows.
    source TEXT NOT NULL,
    PRIMARY KEY (user_id, name, source)
);
CREATE INDEX user_groups_by_name ON user_groups (name);

CREATE TABLE sign_ins (
    secret_hash TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users (id),
    expires_at BIGINT NOT NULL
);
CREATE INDEX sign_ins_by_user ON sign_ins (user_id);

-- A person has at most one: a new link ends the one before.
CREATE TABLE one_time_links (
    user_id TEXT PRIMARY KEY REFERENCES users (id),
    secret_hash TEXT NOT NULL UNIQUE,
    purpose TEXT NOT NULL,
    return_to TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);
