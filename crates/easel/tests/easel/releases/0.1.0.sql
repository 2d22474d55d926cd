-- A database as release 0.1.0 left it. The JSON file beside it holds what that release answered.
PRAGMA foreign_keys = OFF;
BEGIN TRANSACTION;
CREATE TABLE _sqlx_migrations (
    version BIGINT PRIMARY KEY,
    description TEXT NOT NULL,
    installed_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
    success BOOLEAN NOT NULL,
    checksum BLOB NOT NULL,
    execution_time BIGINT NOT NULL
);
INSERT INTO "_sqlx_migrations" VALUES(1,'instance','2026-12-26 10:49:24',1,X'797BED55AB14C119626ACEA8B3A840AB914DAE3F7D8DDD0AB5F6A81522E912C0866B18404B03D734B00D149117268D81',7457964);
INSERT INTO "_sqlx_migrations" VALUES(2,'audit','2026-12-26 10:49:24',1,X'30D8A43589F600C83145DB687DB4B8E9BAB005960CCCB82BB0B04851E725B9F2ED7E999EB765E91354EB7D0A07669323',4010592);
INSERT INTO "_sqlx_migrations" VALUES(3,'documents','2026-12-26 10:49:24',1,X'5DE56CF9434631DC8D3CF6096FCF26ECE8C6F53654754F4DFE4E25EF238C2495E70461ABB221FC119B84164763A9E074',4010651);
INSERT INTO "_sqlx_migrations" VALUES(4,'accounts','2026-12-26 10:49:24',1,X'FCC935197AF9560D264F4F38533B1E53B3287AA01EAECC265451B99755618DC3B0F3A837F125B44424B3DFAA67649F2C',4423971);
INSERT INTO "_sqlx_migrations" VALUES(5,'projects','2026-12-26 10:49:24',1,X'DFE48EF96D956943A430966448A0D08475A701C4B54E6C51BF7C4EADBC03EC1778B0AA697728CBF2B54A58EA9FAA4FD7',7942361);
INSERT INTO "_sqlx_migrations" VALUES(6,'files','2026-12-26 10:49:24',1,X'01C5A8301B1B761633D1418D988854A27156E24314657A08FF90CD500F44664516FCB68EDD5AFF6E62F81C3164A5BF20',3986448);
INSERT INTO "_sqlx_migrations" VALUES(7,'agents','2026-12-26 10:49:24',1,X'B858F2784E5CBFC8C261A9225CE25B66F08D326AF586080FD58A9AE7DC7D25E00242323892ABEC682C1E3BFB3A2710EC',3973422);
INSERT INTO "_sqlx_migrations" VALUES(8,'activity','2026-12-26 10:49:24',1,X'52BE8199FDDB6A9AE082DA31CF466FD2383A02D5DE91EE9DE74E123969AACB8038262B017DB9E9BA641A42B94047BC0D',3968196);
INSERT INTO "_sqlx_migrations" VALUES(10,'share_grants','2026-12-26 10:49:24',1,X'27C5C6F8A7B7AE8DFC0765903374B2946E41F3E2DC0A5F717B1C03B4B045BB4A18001C718C6D59C70C4E07ED04F39854',6900782);
INSERT INTO "_sqlx_migrations" VALUES(12,'review','2026-12-26 10:49:24',1,X'95DC404F9072CC4C90D152208650D75240FFB4F1434C765186CA697673B6AD6D0B2CDD9A9B4D5B16B2149C753057212D',2591897);
INSERT INTO "_sqlx_migrations" VALUES(13,'oauth','2026-12-26 10:49:24',1,X'D8D792D7CDFDAF6A7115B26A317E5EB3A14C8E36B16D9650FE1F4CA1ACEC3CF4D733DA3311DA623B775E9642500D24D4',1181452);
CREATE TABLE agent_exports (
    secret_hash TEXT PRIMARY KEY,
    agent_id TEXT NOT NULL REFERENCES agent_invitations (id),
    name TEXT NOT NULL,
    content_type TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);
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
CREATE TABLE agent_invitations (
    id TEXT PRIMARY KEY,
    secret_hash TEXT NOT NULL UNIQUE,
    project_id TEXT NOT NULL REFERENCES projects (id),
    -- Absent for an invitation to the whole project.
    session_id TEXT REFERENCES sessions (id),
    label TEXT NOT NULL,
    role TEXT NOT NULL,
    created_by TEXT NOT NULL REFERENCES users (id),
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    revoked_at BIGINT
);
INSERT INTO "agent_invitations" VALUES('agt_68EE53JV_J8','d3c79b802e30aa4cd7809ec15f71b12afcaff6c9cdf0dcdcc2b8bf6c1584699b','prj_LUqm0sUigYY','ses_FpkuRKHoR-M','Editor agent','editor','usr_UbIo9fhfUw0',1798282166967,1798368566967,NULL);
INSERT INTO "agent_invitations" VALUES('agt_q6xGus1JMZU','a93c2697fba45522beaab7771de75ecb9152247d8cb996fe98ca7129a347feb3','prj_LUqm0sUigYY','ses_FpkuRKHoR-M','Suggesting agent','suggester','usr_UbIo9fhfUw0',1798282167010,1798368567010,NULL);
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
INSERT INTO "audit_events" VALUES(1,1798282164294,'system:operator','user.create','user:usr_UbIo9fhfUw0','{"groups":[],"role":"admin"}','d5dd286db053b0fc578b803c42b6af543d81164629e2d316017086a5327ffe57','c6c2f8520c61dc79b6dc8ddfa8cb90b827abe4af579a781b5f18f0c9d5f9b8f4');
INSERT INTO "audit_events" VALUES(2,1798282164294,'system:operator','auth.password-set','user:usr_UbIo9fhfUw0',NULL,'c6c2f8520c61dc79b6dc8ddfa8cb90b827abe4af579a781b5f18f0c9d5f9b8f4','1842dd2b776fbf883d2dd6232a4001bbd4814ac140d5c2abdae2e9edf46b6331');
INSERT INTO "audit_events" VALUES(3,1798282166162,'user:usr_UbIo9fhfUw0','auth.sign-in','user:usr_UbIo9fhfUw0','{"method":"password"}','1842dd2b776fbf883d2dd6232a4001bbd4814ac140d5c2abdae2e9edf46b6331','77362203c27d15caa9203e10a8a9934aebcdb50ac969c39f1fa54c438f004089');
INSERT INTO "audit_events" VALUES(4,1798282166251,'user:usr_UbIo9fhfUw0','project.create','project:prj_LUqm0sUigYY',NULL,'77362203c27d15caa9203e10a8a9934aebcdb50ac969c39f1fa54c438f004089','c3380c9a3108a583dcf19018eb6da827cc20423ab5fd479ad990d770bf7438a4');
INSERT INTO "audit_events" VALUES(5,1798282166329,'user:usr_UbIo9fhfUw0','project.design-system','project:prj_LUqm0sUigYY',NULL,'c3380c9a3108a583dcf19018eb6da827cc20423ab5fd479ad990d770bf7438a4','064a3e4de6e758c1003a23f5f1c211a19992039d1c7fbae86e318a17712a5b7c');
INSERT INTO "audit_events" VALUES(6,1798282166718,'user:usr_UbIo9fhfUw0','project.folder.create','project:prj_LUqm0sUigYY','{"folderId":"fld_r3PcNuES6Ts","parentId":null}','064a3e4de6e758c1003a23f5f1c211a19992039d1c7fbae86e318a17712a5b7c','e6dec9ae7a326e1c0efa74ff89b02c140fb443c6487ef3f86baba2a26ba6a710');
INSERT INTO "audit_events" VALUES(7,1798282166746,'user:usr_UbIo9fhfUw0','project.folder.create','project:prj_LUqm0sUigYY','{"folderId":"fld_M1548d5wuB0","parentId":null}','e6dec9ae7a326e1c0efa74ff89b02c140fb443c6487ef3f86baba2a26ba6a710','e1b0c9ea7c2e65fa6b93a47d1468bf4308c4c7f932146efa89b80576451b02bf');
INSERT INTO "audit_events" VALUES(8,1798282166961,'user:usr_UbIo9fhfUw0','session.create','session:ses_FpkuRKHoR-M','{"projectId":"prj_LUqm0sUigYY","toolId":"design"}','e1b0c9ea7c2e65fa6b93a47d1468bf4308c4c7f932146efa89b80576451b02bf','625fd4c446383194da1e08a51596a6598d9e11f471cb21a8695c3b05d012bd03');
INSERT INTO "audit_events" VALUES(9,1798282166968,'user:usr_UbIo9fhfUw0','agent.invite','session:ses_FpkuRKHoR-M','{"actingFor":"usr_UbIo9fhfUw0","agentId":"agt_68EE53JV_J8","agentLabel":"Editor agent","invitedBy":"user:usr_UbIo9fhfUw0","projectId":"prj_LUqm0sUigYY","role":"editor","sessionId":"ses_FpkuRKHoR-M"}','625fd4c446383194da1e08a51596a6598d9e11f471cb21a8695c3b05d012bd03','890bb6dff24ab20d6b9a578769fbeff13a1216bb85eb7a531dd5cc9444f5647f');
INSERT INTO "audit_events" VALUES(10,1798282166990,'agent:agt_68EE53JV_J8','collab.join','session:ses_FpkuRKHoR-M','{"actingFor":"usr_UbIo9fhfUw0","agentId":"agt_68EE53JV_J8","agentLabel":"Editor agent","invitedBy":"user:usr_UbIo9fhfUw0","projectId":"prj_LUqm0sUigYY","role":"writer","sessionId":"ses_FpkuRKHoR-M"}','890bb6dff24ab20d6b9a578769fbeff13a1216bb85eb7a531dd5cc9444f5647f','e16452ea301d133e6777ebe6d16a48603a810abdea86f95076e91c2fd425ca6b');
INSERT INTO "audit_events" VALUES(11,1798282166992,'agent:agt_68EE53JV_J8','agent.tool-call','project:prj_LUqm0sUigYY','{"acceptedOps":1,"actingFor":"usr_UbIo9fhfUw0","agentId":"agt_68EE53JV_J8","agentLabel":"Editor agent","invitedBy":"user:usr_UbIo9fhfUw0","outcome":"succeeded","projectId":"prj_LUqm0sUigYY","rejectedOps":0,"sessionId":"ses_FpkuRKHoR-M","tool":"edit_layers","way":"workspace"}','e16452ea301d133e6777ebe6d16a48603a810abdea86f95076e91c2fd425ca6b','70542161359c98773678aa3250eaa1bbc0af89d426d4f70039dfcde7675b3807');
INSERT INTO "audit_events" VALUES(12,1798282167001,'agent:agt_68EE53JV_J8','agent.tool-call','project:prj_LUqm0sUigYY','{"acceptedOps":1,"actingFor":"usr_UbIo9fhfUw0","agentId":"agt_68EE53JV_J8","agentLabel":"Editor agent","invitedBy":"user:usr_UbIo9fhfUw0","outcome":"succeeded","projectId":"prj_LUqm0sUigYY","rejectedOps":0,"sessionId":"ses_FpkuRKHoR-M","tool":"edit_layers","way":"workspace"}','70542161359c98773678aa3250eaa1bbc0af89d426d4f70039dfcde7675b3807','a02255a02d4f5df3b491d536df74f48a3bb0a99431006743197c4694fd57a524');
INSERT INTO "audit_events" VALUES(13,1798282167010,'user:usr_UbIo9fhfUw0','agent.invite','session:ses_FpkuRKHoR-M','{"actingFor":"usr_UbIo9fhfUw0","agentId":"agt_q6xGus1JMZU","agentLabel":"Suggesting agent","invitedBy":"user:usr_UbIo9fhfUw0","projectId":"prj_LUqm0sUigYY","role":"suggester","sessionId":"ses_FpkuRKHoR-M"}','a02255a02d4f5df3b491d536df74f48a3bb0a99431006743197c4694fd57a524','1f1b711c0222d622bf6fef831080d988bda8b385516bfb09b9cb46cb604a3205');
INSERT INTO "audit_events" VALUES(14,1798282167016,'agent:agt_q6xGus1JMZU','collab.join','session:ses_FpkuRKHoR-M','{"actingFor":"usr_UbIo9fhfUw0","agentId":"agt_q6xGus1JMZU","agentLabel":"Suggesting agent","invitedBy":"user:usr_UbIo9fhfUw0","projectId":"prj_LUqm0sUigYY","role":"writer","sessionId":"ses_FpkuRKHoR-M"}','1f1b711c0222d622bf6fef831080d988bda8b385516bfb09b9cb46cb604a3205','cba7813d217576da9f14a7d3c4672c4af4fbdb3b38bfc7487d937a0d95ceeced');
INSERT INTO "audit_events" VALUES(15,1798282167023,'agent:agt_q6xGus1JMZU','agent.tool-call','project:prj_LUqm0sUigYY','{"acceptedOps":1,"actingFor":"usr_UbIo9fhfUw0","agentId":"agt_q6xGus1JMZU","agentLabel":"Suggesting agent","invitedBy":"user:usr_UbIo9fhfUw0","outcome":"succeeded","projectId":"prj_LUqm0sUigYY","proposed":true,"rejectedOps":0,"sessionId":"ses_FpkuRKHoR-M","tool":"edit_layers","way":"workspace"}','cba7813d217576da9f14a7d3c4672c4af4fbdb3b38bfc7487d937a0d95ceeced','303456cd5dd222d9ecf52dc2d46c6bedfaf877d8c3dedec1efda43cf45f05bbd');
CREATE TABLE audit_tallied (
    seq BIGINT NOT NULL,
    hash TEXT NOT NULL
);
INSERT INTO "audit_tallied" VALUES(2,'1842dd2b776fbf883d2dd6232a4001bbd4814ac140d5c2abdae2e9edf46b6331');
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
INSERT INTO "audit_tallies" VALUES('f53e1082b89d49b93e84bc9902ef102f',20813,'user','system','operator',NULL,NULL,'usr_UbIo9fhfUw0',1,1,1,'user.create admin','1 ');
INSERT INTO "audit_tallies" VALUES('3f5d1bfb7a1d4259ce462eed8eb58989',20813,'auth','system','operator',NULL,NULL,'usr_UbIo9fhfUw0',1,2,2,'auth.password-set','2 ');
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
INSERT INTO "comments" VALUES('cmt_ESlAGSP9tDg','ses_FpkuRKHoR-M','thr__4iNie8gJq0',1,'usr_UbIo9fhfUw0','Admin',NULL,NULL,'Is this too long?',1798282167030);
CREATE TABLE creation_receipts (
    agent_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    request_id TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    created_id TEXT NOT NULL,
    PRIMARY KEY (agent_id, kind, request_id)
);
CREATE TABLE design_systems (
    project_id TEXT PRIMARY KEY REFERENCES projects (id),
    source TEXT NOT NULL
);
INSERT INTO "design_systems" VALUES('prj_LUqm0sUigYY','{"name":"Harbour","tokens":{"$metadata":{"tokenSetOrder":["palette","light","dark"]},"$themes":[{"name":"light","selectedTokenSets":{"palette":"source","light":"enabled"}},{"name":"dark","selectedTokenSets":{"palette":"source","dark":"enabled"}}],"palette":{"color":{"$type":"color","indigo":{"$value":"#2b2a72"},"lilac":{"$value":"#c9c6f5"},"coral":{"$value":"#ea6847"},"marigold":{"$value":"#f6c453"},"mint":{"$value":"#8fd3bd"},"paper":{"$value":"#fbf8f3"},"sand":{"$value":"#e4ded3"},"slate":{"$value":"#5c5b70"},"ink":{"$value":"#191830"},"white":{"$value":"#ffffff"}}},"light":{"color":{"semantic":{"$type":"color","primary":{"$value":"{color.indigo}"},"on-primary":{"$value":"{color.white}"},"secondary":{"$value":"{color.coral}"},"surface":{"$value":"{color.paper}"},"text":{"$value":"{color.ink}"},"muted":{"$value":"{color.slate}"},"edge":{"$value":"{color.sand}"}}}},"dark":{"color":{"semantic":{"$type":"color","primary":{"$value":"{color.lilac}"},"on-primary":{"$value":"{color.ink}"},"secondary":{"$value":"{color.coral}"},"surface":{"$value":"{color.ink}"},"text":{"$value":"{color.paper}"},"muted":{"$value":"#b0aec6"},"edge":{"$value":"#3a3858"}}}}},"theme":null,"textStyles":{},"referenceWidth":1280.0,"houseRules":[]}');
CREATE TABLE document_images (
    session_id TEXT NOT NULL,
    checksum TEXT NOT NULL,
    PRIMARY KEY (session_id, checksum)
);
INSERT INTO "document_images" VALUES('ses_FpkuRKHoR-M','a5cbdff8fa996e9e31f44cc38297f6f66c2e3e0b66b6b93aa07ad2d5e90e046a');
CREATE TABLE documents (
    session_id TEXT PRIMARY KEY,
    revision BIGINT NOT NULL,
    -- Rises each time a room opens, so that an earlier room can no longer commit.
    room_epoch BIGINT NOT NULL,
    updated_by TEXT NOT NULL,
    updated_at BIGINT NOT NULL
);
INSERT INTO "documents" VALUES('ses_FpkuRKHoR-M',3,1,'usr_UbIo9fhfUw0',1798282167000);
CREATE TABLE download_windows (
    user_id TEXT NOT NULL REFERENCES users (id),
    -- 'person' or 'agents'.
    reader TEXT NOT NULL,
    started_at BIGINT NOT NULL,
    bytes BIGINT NOT NULL,
    PRIMARY KEY (user_id, reader)
);
CREATE TABLE files (
    id TEXT PRIMARY KEY,
    -- 'project', 'uploads' or 'catalog', and the project's or the person's id.
    scope TEXT NOT NULL,
    scope_id TEXT NOT NULL,
    folder_id TEXT REFERENCES folders (id),
    name TEXT NOT NULL,
    size BIGINT NOT NULL,
    checksum TEXT NOT NULL,
    content_type TEXT NOT NULL,
    parts TEXT NOT NULL,
    asset TEXT NOT NULL,
    provenance TEXT NOT NULL,
    asset_type TEXT NOT NULL,
    search_text TEXT NOT NULL,
    created_by TEXT NOT NULL REFERENCES users (id),
    created_at BIGINT NOT NULL,
    -- Applies until the file is ready.
    expires_at BIGINT NOT NULL,
    ready_at BIGINT
);
CREATE TABLE folders (
    id TEXT PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects (id),
    parent_id TEXT REFERENCES folders (id),
    name TEXT NOT NULL,
    created_by TEXT NOT NULL REFERENCES users (id),
    created_at BIGINT NOT NULL
);
INSERT INTO "folders" VALUES('fld_r3PcNuES6Ts','prj_LUqm0sUigYY','fld_M1548d5wuB0','Drafts','usr_UbIo9fhfUw0',1798282166718);
INSERT INTO "folders" VALUES('fld_M1548d5wuB0','prj_LUqm0sUigYY',NULL,'Archive','usr_UbIo9fhfUw0',1798282166746);
CREATE TABLE input_policies (
    tool_id TEXT PRIMARY KEY,
    policy TEXT NOT NULL
);
CREATE TABLE instance (
    id BIGINT PRIMARY KEY,
    -- Rises with every change that can take access away.
    access_epoch BIGINT NOT NULL,
    signing_key TEXT NOT NULL
, agents_paused_at BIGINT);
INSERT INTO "instance" VALUES(1,1,'F_xuYZrc2dRzTe5zbk233Mt5PFRrui3E4qm5BWww2wI',NULL);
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
CREATE TABLE oauth_clients (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    -- A JSON array.
    redirect_uris TEXT NOT NULL,
    -- Absent for a public client.
    secret_hash TEXT,
    created_at BIGINT NOT NULL,
    -- When someone last let it in.
    approved_at BIGINT
);
CREATE TABLE oauth_grants (
    agent_id TEXT PRIMARY KEY REFERENCES agent_invitations (id),
    client_id TEXT NOT NULL REFERENCES oauth_clients (id),
    resource TEXT NOT NULL,
    redirect_uri TEXT NOT NULL,
    code_challenge TEXT NOT NULL,
    code_hash TEXT NOT NULL UNIQUE,
    -- The part that all of its refresh tokens share, by which a spent one is still known.
    family_hash TEXT UNIQUE,
    refresh_hash TEXT,
    access_hash TEXT UNIQUE,
    -- Of the code, and then of each access token.
    expires_at BIGINT NOT NULL
);
CREATE TABLE one_time_links (
    user_id TEXT PRIMARY KEY REFERENCES users (id),
    secret_hash TEXT NOT NULL UNIQUE,
    purpose TEXT NOT NULL,
    return_to TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE TABLE paused_agents (
    session_id TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    PRIMARY KEY (session_id, agent_id)
);
CREATE TABLE project_groups (
    project_id TEXT NOT NULL REFERENCES projects (id),
    name TEXT NOT NULL,
    PRIMARY KEY (project_id, name)
);
CREATE TABLE project_members (
    project_id TEXT NOT NULL REFERENCES projects (id),
    user_id TEXT NOT NULL REFERENCES users (id),
    role TEXT NOT NULL,
    added_at BIGINT NOT NULL,
    PRIMARY KEY (project_id, user_id)
);
CREATE TABLE projects (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    owner_id TEXT NOT NULL REFERENCES users (id),
    created_at BIGINT NOT NULL,
    archived_at BIGINT
, closed_to_agents_at BIGINT);
INSERT INTO "projects" VALUES('prj_LUqm0sUigYY','Launch','usr_UbIo9fhfUw0',1798282166251,NULL,NULL);
CREATE TABLE proposal_events (
    session_id TEXT NOT NULL,
    agent_id TEXT NOT NULL,
    seq BIGINT NOT NULL,
    body TEXT NOT NULL,
    -- Only for a suggested step, and only until it is settled.
    change TEXT,
    PRIMARY KEY (session_id, agent_id, seq)
);
INSERT INTO "proposal_events" VALUES('ses_FpkuRKHoR-M','agt_q6xGus1JMZU',1,'{"seq":1,"committedRevision":3,"layerIds":["title"],"inputIds":[],"suggested":{"label":"Shorter","at":"2026-12-26T10:49:27.017Z","agentName":"Suggesting agent","inviter":{"id":"usr_UbIo9fhfUw0","name":"Admin"},"dependsOn":[]}}','{"layers":[{"update":{"id":"title","fields":[["text","Grow **more** ünd 😀","Grow"]]}}]}');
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
INSERT INTO "receipts" VALUES('ses_FpkuRKHoR-M','agt_68EE53JV_J8','edit:one',0,'f170bc6ba830d6a89111438b3231d0074187389cfdf81c78cc70841eb3af3337','{"revision":2,"changed":true,"label":"Editor agent: Add a card","layers":4,"changedIds":["card"]}');
INSERT INTO "receipts" VALUES('ses_FpkuRKHoR-M','agt_68EE53JV_J8','edit:two',0,'6d524bcc31a6c9e1255de09f59eb0cc0f07b509f49b9a2d2c725501bf7a26a3c','{"revision":3,"changed":true,"label":"Editor agent: Nudge","layers":4,"changedIds":["card"]}');
CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    project_id TEXT NOT NULL REFERENCES projects (id),
    folder_id TEXT REFERENCES folders (id),
    tool_id TEXT NOT NULL,
    tool_version TEXT NOT NULL,
    name TEXT NOT NULL,
    search_text TEXT NOT NULL,
    meta TEXT NOT NULL,
    created_by TEXT NOT NULL REFERENCES users (id),
    created_at BIGINT NOT NULL,
    deleted_at BIGINT
);
INSERT INTO "sessions" VALUES('ses_FpkuRKHoR-M','prj_LUqm0sUigYY',NULL,'design','1.0.0','Pitch','pitch','{}','usr_UbIo9fhfUw0',1798282166961,NULL);
CREATE TABLE share_grants (
    id TEXT PRIMARY KEY,
    secret_hash TEXT NOT NULL UNIQUE,
    session_id TEXT NOT NULL,
    project_id TEXT NOT NULL,
    inviter_id TEXT NOT NULL,
    role TEXT NOT NULL,
    -- What the inviter called the agent, and what the agent called itself.
    name TEXT,
    joined_as TEXT,
    -- The way in, when a page or the server holds the token for the agent.
    hosted_by TEXT,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    ended_at BIGINT
);
CREATE TABLE sign_ins (
    secret_hash TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users (id),
    expires_at BIGINT NOT NULL
);
INSERT INTO "sign_ins" VALUES('6bd4fa9ad82119f515c0e973e454ea161c8cbe7c0b90ac32013cb1f99bee227d','usr_UbIo9fhfUw0',1800874166162);
CREATE TABLE snapshots (
    session_id TEXT PRIMARY KEY,
    revision BIGINT NOT NULL,
    bytes BLOB NOT NULL
);
INSERT INTO "snapshots" VALUES('ses_FpkuRKHoR-M',1,X'017B227265766973696F6E223A312C22686F72697A6F6E223A302C22697344657369676E223A747275652C226C6179657273223A5B5B22736C696465222C226930303030222C5B5B226B696E64222C226672616D65225D2C5B2278222C305D2C5B2279222C305D2C5B2277222C3830305D2C5B2268222C3435305D5D5D2C5B227469746C65222C226930303130222C5B5B226B696E64222C2274657874225D2C5B226672616D65222C22736C696465225D2C5B2278222C34302E355D2C5B2279222C34305D2C5B2277222C3630305D2C5B2268222C38305D2C5B2274657874222C2247726F77202A2A6D6F72652A2A20C3BC6E6420F09F9880225D5D5D2C5B226C6F676F222C226930303230222C5B5B226B696E64222C22696D616765225D2C5B226672616D65222C22736C696465225D2C5B2278222C3730305D2C5B2279222C32305D2C5B2277222C36345D2C5B2268222C36345D2C5B22696D616765222C7B226964223A22757365722F75706C6F61642F61356362646666386661393936653965222C22736F75726365223A2275736572222C2274797065223A22766563746F72222C22666F726D6174223A22737667222C227769647468223A322C22686569676874223A322C22636865636B73756D223A2261356362646666386661393936653965333166343463633338323937663666363663326533653062363662366239336161303761643264356539306530343661227D5D5D5D5D2C22696E70757473223A7B7D2C226C617965725374616D7073223A5B5D2C22696E7075745374616D7073223A5B5D7D');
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
INSERT INTO "steps" VALUES('ses_FpkuRKHoR-M',2,'edit','Editor agent: Add a card',1798282166991,'agent:agt_68EE53JV_J8','usr_UbIo9fhfUw0','Admin','agt_68EE53JV_J8','Editor agent',NULL,'{"layers":[{"add":["card","i0030",[["kind","box"],["frame","slide"],["x",40],["y",200],["w",200],["h",100],["bg","#336699"]]]}]}','First draft');
INSERT INTO "steps" VALUES('ses_FpkuRKHoR-M',3,'edit','Editor agent: Nudge',1798282167000,'agent:agt_68EE53JV_J8','usr_UbIo9fhfUw0','Admin','agt_68EE53JV_J8','Editor agent',NULL,'{"layers":[{"update":{"id":"card","fields":[["x",40,60]]}}]}',NULL);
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
INSERT INTO "threads" VALUES('thr__4iNie8gJq0','ses_FpkuRKHoR-M','title',NULL,4.5,2.0,NULL);
CREATE TABLE user_groups (
    user_id TEXT NOT NULL REFERENCES users (id),
    name TEXT NOT NULL,
    -- 'admin' or 'provider'. Each replaces only its own rows.
    source TEXT NOT NULL,
    PRIMARY KEY (user_id, name, source)
);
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
INSERT INTO "users" VALUES('usr_UbIo9fhfUw0','admin@example.com','Admin','admin','$argon2id$v=19$m=19456,t=2,p=1$IzkrYqf4QgkZCKOVZgTgKQ$NmUL2A0x94MWJIYTqEWIabwjq2YkQSKVGoKzXbJsgZI',NULL,1798282164292,1798282166162,NULL);
CREATE INDEX document_images_by_checksum ON document_images (checksum);
CREATE INDEX user_groups_by_name ON user_groups (name);
CREATE INDEX sign_ins_by_user ON sign_ins (user_id);
CREATE INDEX folders_by_project ON folders (project_id);
CREATE INDEX sessions_by_project ON sessions (project_id, created_at, id);
CREATE INDEX sessions_by_folder ON sessions (folder_id);
CREATE INDEX files_by_scope ON files (scope, scope_id, created_at, id);
CREATE INDEX files_by_folder ON files (folder_id);
CREATE INDEX unfinished_files ON files (created_by) WHERE ready_at IS NULL;
CREATE INDEX agent_invitations_by_target ON agent_invitations (project_id, session_id, created_at);
CREATE INDEX agent_invitations_by_inviter ON agent_invitations (created_by, expires_at);
CREATE INDEX audit_events_by_time ON audit_events (at, seq);
CREATE INDEX audit_tallies_by_recency ON audit_tallies (last_seq, first_seq);
CREATE INDEX audit_tallies_by_actor ON audit_tallies (actor_id, actor_kind, last_seq);
CREATE INDEX share_grants_standing ON share_grants (id) WHERE ended_at IS NULL;
CREATE INDEX threads_by_session ON threads (session_id);
CREATE INDEX comments_by_session ON comments (session_id, position);
CREATE INDEX oauth_clients_by_approval ON oauth_clients (approved_at, created_at);
COMMIT;
