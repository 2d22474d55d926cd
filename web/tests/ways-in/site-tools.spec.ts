import { createHash } from "node:crypto";
import type { Page } from "@playwright/test";
import { expect, type Person } from "../fixture";
import { choose, press, submit } from "../support/controls";
import { callSiteTool } from "./agents";
import { openDocument, test } from "./scene";

interface Listing {
  total: number;
  nextOffset?: number;
  items: { id: string; name: string; kind: string }[];
}

async function upload(person: Person, shelf: string, name: string, provenance = {}) {
  const bytes = Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><title>${name}</title></svg>`);
  const part = { size: bytes.length, checksum: createHash("sha256").update(bytes).digest("hex") };
  const files = `/api/v1/${shelf}/files`;
  const { file } = await person.api<{ file: { id: string } }>("POST", files, {
    name,
    contentType: "image/svg+xml",
    ...part,
    parts: [part],
    provenance,
  });
  await person.request.put(`${files}/${file.id}/parts/0`, {
    data: bytes,
    headers: { "content-type": "application/octet-stream" },
  });
  await person.api("POST", `${files}/${file.id}/finalize`, {});
  return `${files}/${file.id}`;
}

async function retitle(page: Page, documentId: string, text: string) {
  const change = { transactionId: text, label: "Retitle", layerPatches: [{ id: "title", set: { text } }] };
  const { revision } = await callSiteTool(page, "read_document");
  return callSiteTool(page, "apply_document_changes", { documentId, ...change, ifRevision: revision ?? "0" });
}

async function goHome(page: Page) {
  await page.getByRole("button", { name: "Main menu" }).click();
  await page.getByRole("menuitem", { name: "All documents" }).click();
}

test("the tools follow the view, and only a document action joins", async ({ page, owner, openPage }) => {
  const projectId = await owner.createProject("Spring launch");
  const { documentId } = await openDocument(page, owner, projectId);
  expect(await callSiteTool(page, "read_context")).toMatchObject({
    view: "editor",
    capabilities: { document: true, editDocument: true, assetScopes: ["project", "uploads", "catalog"] },
    browserAgent: null,
    project: { id: projectId, name: "Spring launch", canEdit: true },
    tool: { id: "design", readOnly: false },
    designSystem: { brief: { colors: expect.any(Array) } },
  });
  expect((await callSiteTool<Listing>(page, "read_project")).items).toMatchObject([{ kind: "session", id: documentId }]);
  expect((await callSiteTool<Listing>(page, "search_tools", { query: "CANVAS free", format: "pdf" })).items).toMatchObject([
    { id: "design" },
  ]);
  expect(await callSiteTool<Listing>(page, "search_tools", { limit: 1 })).toMatchObject({ nextOffset: 1, items: [{}] });
  expect(await callSiteTool(page, "describe_tool", { id: "design" })).toMatchObject({
    inputs: expect.arrayContaining([expect.objectContaining({ id: "background", value: expect.any(String) })]),
  });
  expect((await callSiteTool(page, "search_tools", { limit: 101 })).error?.code).toBe("invalid-arguments");
  await expect(page.getByRole("button", { name: "People: 1 here" })).toBeVisible();
  await callSiteTool(page, "find_layers");
  await expect(page.getByRole("button", { name: "People: 2 here" })).toBeVisible();

  await goHome(page);
  expect(await callSiteTool(page, "read_context")).toMatchObject({
    view: "home",
    project: null,
    capabilities: { document: false },
  });
  expect((await callSiteTool<Listing>(page, "read_project", { limit: 100 })).items).toContainEqual(
    expect.objectContaining({ id: projectId }),
  );
  expect((await callSiteTool(page, "read_document")).error?.code).toBe("no-document");
  expect((await callSiteTool(page, "search_assets", { scope: "project" })).error?.code).toBe("no-project");
  await expect.poll(() => owner.api("GET", `/api/v1/sessions/${documentId}/live-invitations`)).toEqual({ invitations: [] });

  const stranger = await openPage();
  await stranger.goto("/");
  await expect(stranger.getByRole("button", { name: "Sign in" })).toBeVisible();
  expect(await stranger.webmcp.tools()).toEqual([]);
});

test("the three asset scopes stay apart, and a found picture can be placed", async ({ page, owner, addPerson }) => {
  const projectId = await owner.createProject();
  const provenance = {
    tags: ["brand"],
    rights: "Ours alone",
    attribution: "Design team",
    aiDisclosure: "assisted",
    authorDeclaration: "I drew it",
  };
  await upload(owner, `projects/${projectId}`, "scope-project.svg", provenance);
  await upload(owner, `projects/${await owner.createProject()}`, "scope-elsewhere.svg");
  await upload(owner, "libraries/uploads", "scope-uploads.svg");
  await upload(await addPerson(), "libraries/uploads", "scope-colleague.svg");
  await upload(owner, "libraries/catalog", "scope-catalog.svg");
  const { documentId } = await openDocument(page, owner, projectId);
  const search = async (scope: string) =>
    (await callSiteTool<Listing>(page, "search_assets", { scope, query: "scope-", type: "image" })).items;
  for (const scope of ["project", "uploads", "catalog"])
    expect(await search(scope)).toMatchObject([{ name: `scope-${scope}.svg`, scope }]);

  const id = (await search("project"))[0]?.id;
  expect((await callSiteTool(page, "describe_asset", { scope: "uploads", id })).error?.code).toBe("not-found");
  const asset = await callSiteTool(page, "describe_asset", { scope: "project", id });
  expect(asset).toMatchObject({
    ...provenance,
    width: 40,
    height: 20,
    formats: ["svg"],
    aiDisclosure: { kind: "assisted", declaredByUser: true },
    credentials: { verification: "not-checked" },
    checksumVerified: true,
    placement: { id },
  });
  expect(JSON.stringify(asset)).not.toContain("<svg");

  const { revision } = await callSiteTool(page, "read_document");
  const layerOperations = [
    { op: "add", layer: { id: "logo", kind: "image", $in: "slide", x: 120, y: 600, w: 400, h: 200, image: id } },
  ];
  const change = { documentId, ifRevision: revision, transactionId: "logo", label: "Place the logo", layerOperations };
  expect(await callSiteTool(page, "apply_document_changes", change)).toMatchObject({ changedIds: ["logo"], warnings: [] });

  await page.getByRole("tab", { name: "Pictures" }).click();
  await page.getByText("scope-project.svg").first().click();
  await expect
    .poll(async () => (await callSiteTool(page, "read_context")).inspectedAsset)
    .toMatchObject({ id, scope: "project" });
});

test("a brand asset is found by its name, and described by the brief's id", async ({ page, owner }) => {
  const projectId = await owner.createProject();
  const file = await upload(owner, `projects/${projectId}`, "final-v3.svg");
  const { id } = await owner.api<{ id: string }>("PUT", `${file}/brand-asset`, { name: "Logo", note: "On white" });
  await openDocument(page, owner, projectId);
  const asset = { name: "final-v3.svg", brandAsset: { id, name: "Logo", note: "On white" } };
  expect(await callSiteTool(page, "search_assets", { scope: "project", query: "logo" })).toMatchObject({ items: [asset] });
  expect(await callSiteTool(page, "describe_asset", { scope: "project", id })).toMatchObject(asset);
});

test("the browser agent hands the document over", async ({ page, scene }) => {
  const read = await callSiteTool(page, "read_document", { export: { format: "pptx" } });
  expect(read).toMatchObject({ export: { url: expect.stringContaining(`${scene.documentId}/export?format=pptx`) } });
  await expect(page.getByText(/Browser agent has .*\.pptx ready for you/)).toBeVisible();
});

test("a manager's new rule reaches the browser agent's report and the editor's Checks", async ({ page, owner }) => {
  const projectId = await owner.createProject();
  await page.goto(`/projects/${projectId}/design-system`);
  await press(page, "New rule");
  await choose(page, "Kind", "Required layer");
  await submit(page, "Save", { Title: "Always the logo" });
  await expect(page.getByText("Every artboard shows a layer named “Logo”.")).toBeVisible();

  await openDocument(page, owner, projectId);
  expect(await callSiteTool(page, "check_document")).toMatchObject({
    total: 1,
    warnings: [{ code: "house-rule", layerId: "slide", ruleId: "rule-1" }],
  });
  await page.getByRole("tab", { name: /Checks/ }).click();
  await expect(page.getByRole("list", { name: "Checks" })).toContainText("House rule: Always the logo");
});

test("the person pauses the browser agent, and a disconnect lasts until the document is reopened", async ({ page, scene }) => {
  await callSiteTool(page, "read_document");
  await page.getByRole("button", { name: "People: 2 here" }).click();
  await page.getByRole("button", { name: "Pause agent" }).click();
  await expect.poll(async () => (await callSiteTool(page, "read_context")).browserAgent).toMatchObject({ paused: true });
  expect((await retitle(page, scene.documentId, "While paused")).error?.code).toBe("paused");

  await page.getByRole("button", { name: "Disconnect agent" }).click();
  await expect.poll(async () => (await callSiteTool(page, "read_context")).browserAgent).toMatchObject({ closed: true });
  expect((await retitle(page, scene.documentId, "After the end")).error?.code).toBe("invitation-ended");
  await page.reload();
  await scene.sees("Grow more");
  await retitle(page, scene.documentId, "Reopened");
  await scene.sees("Reopened");
});

test("a request that is still on its way when the person leaves changes nothing", async ({ page, scene, owner }) => {
  const { revision } = await callSiteTool(page, "read_document");
  const invitations = () => owner.api("GET", `/api/v1/sessions/${scene.documentId}/live-invitations`);
  const held = page.waitForRequest("**/live/rpc");
  await page.route("**/live/rpc", () => {});
  const change = {
    documentId: scene.documentId,
    ifRevision: revision,
    transactionId: "late",
    label: "Late",
    layerOperations: [{ op: "remove", id: "title" }],
  };
  const late = callSiteTool(page, "apply_document_changes", change);
  const request = await held;
  await goHome(page);
  expect((await late).error?.code).toBe("view-changed");

  await expect.poll(invitations).toEqual({ invitations: [] });
  expect((await page.request.fetch(request)).status()).toBe(401);
  await page.goBack();
  await scene.sees("Grow more");
});
