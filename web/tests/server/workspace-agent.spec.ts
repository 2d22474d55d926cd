import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { Agent } from "../support/agent";
import { PASSWORD, Person } from "../support/person";
import { Server } from "../support/server";

const LOGO = Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64"><circle cx="32" cy="32" r="30"/></svg>');

async function uploadLogo(agent: Agent): Promise<string> {
  const part = { size: LOGO.length, checksum: createHash("sha256").update(LOGO).digest("hex") };
  const declared = { ...part, name: "logo.svg", contentType: "image/svg+xml", parts: [part] };
  const fileId = (await agent.call<{ file: { id: string } }>("begin_asset_upload", declared)).file.id;
  await agent.call("upload_asset_part", { fileId, part: 0, dataBase64: LOGO.toString("base64") });
  return (await agent.call<{ assetId: string }>("finish_asset_upload", { fileId })).assetId;
}

function everythingKept(server: Server): Buffer {
  const files = readdirSync(server.dataDir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const namesAndBytes = files.flatMap((file) => [Buffer.from(file.name), readFileSync(join(file.parentPath, file.name))]);
  return Buffer.concat(namesAndBytes);
}

let server: Server;
test.beforeAll(async () => {
  server = await Server.launch({ EASEL_LOG: "debug" });
});
test.afterAll(() => server.dispose());

test("the official client makes a poster with a project key across a crash, and no secret is kept or logged", async () => {
  const admin = await Person.add(server, { role: "admin" });
  const { endpoint, secret, agent: invitation } = await admin.inviteAgent({ projectId: await admin.createProject() });
  const agent = await Agent.connect(new URL(endpoint), secret, { name: "codex-cli", version: "1.0.0" });
  expect((await agent.client.listTools()).tools).toHaveLength(17);

  const creation = { requestId: "poster", name: "Poster", toolId: "design" };
  const sessionId = (await agent.call<{ id: string }>("create_session", creation)).id;
  const layers = [
    { id: "page", $artboard: true, x: 0, y: 0, w: 600, h: 400 },
    { id: "title", $in: "page", $style: "title", x: 40, y: 40, w: 520, h: 120, text: "Open studio" },
    { id: "logo", $in: "page", kind: "image", x: 40, y: 280, w: 64, h: 64, image: await uploadLogo(agent) },
  ];
  const edit = { sessionId, transactionId: "first", layerOperations: layers.map((layer) => ({ op: "add", layer })) };
  const receipt = await agent.call("edit_layers", edit);

  await server.restart();
  expect(await agent.call("create_session", creation)).toEqual({ id: sessionId, rev: 1, replayed: true });
  expect(await agent.call("edit_layers", edit)).toMatchObject({ revision: receipt.revision, replayed: true });
  expect((await agent.attempt("look_at_document", { sessionId })).content.map(({ type }) => type)).toEqual(["text", "image"]);
  const { url } = await agent.call<{ url: string }>("export_document", { sessionId, format: "svg" });
  expect(await (await fetch(url)).text()).toContain("<svg");
  expect(await admin.api("GET", "/api/v1/agents/activity")).toMatchObject({
    agents: [{ id: invitation.id, calls: 9, rejected: 0, client: { family: "codex" } }],
  });
  await agent.client.close();

  const { link } = await admin.api<{ link: string }>("POST", "/api/v1/users", { email: "new@example.com", role: "member" });
  const joinToken = new URL(link).hash.slice(1);
  await admin.api("POST", "/api/auth/password/link", { token: joinToken });
  const mistyped = "a mistyped password";
  await admin.request.post("/api/auth/password/login", { data: { email: admin.email, password: mistyped } });
  const ownerLinks = server.output.match(/http\S+\?token=\S+/g) ?? [];
  await fetch(ownerLinks.at(-1) ?? "", { redirect: "manual" });
  await server.kill();

  const cookies = (await admin.request.storageState()).cookies.map(({ value }) => value);
  const ownerTokens = ownerLinks.map((ownerLink) => ownerLink.split("=")[1] ?? "");
  const secrets = [secret.slice(4), PASSWORD, mistyped, joinToken, url.split("/").at(-1) ?? "", ...cookies, ...ownerTokens];
  // The first owner's link is printed for the operator, and is the only secret that is.
  const log = server.output.replaceAll(/^http\S+\?token=\S+$/gm, "");
  const kept = everythingKept(server);
  expect(secrets).toHaveLength(8);
  expect(secrets.filter((used) => kept.includes(used) || log.includes(used))).toEqual([]);
  expect(kept.includes(createHash("sha256").update(secret).digest("hex"))).toBe(true);
  expect(server.run(["audit", "verify"])).toContain("intact");
});
