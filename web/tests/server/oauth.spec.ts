import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { type OAuthClientProvider, UnauthorizedError } from "@modelcontextprotocol/sdk/client/auth.js";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { OAuthClientInformationMixed, OAuthTokens } from "@modelcontextprotocol/sdk/shared/auth.js";
import type { Page } from "@playwright/test";
import { test as base, expect, expectAccessible, PASSWORD } from "../fixture";
import { DECK, Editor } from "../support/editor";

/** The memory of a chat client. It starts out knowing nothing of Easel but the MCP URL; the SDK does the rest. */
class Connector implements OAuthClientProvider {
  consentUrl = "";
  saved: { client?: OAuthClientInformationMixed; tokens?: OAuthTokens; verifier?: string } = {};

  constructor(
    private readonly mcpUrl: URL,
    readonly redirectUrl: string,
  ) {}

  get clientMetadata() {
    return { client_name: "Example Chat", redirect_uris: [this.redirectUrl] };
  }
  state = () => "some state";
  clientInformation = () => this.saved.client;
  tokens = () => this.saved.tokens;
  codeVerifier = () => this.saved.verifier ?? "";
  saveClientInformation(client: OAuthClientInformationMixed) {
    this.saved.client = client;
  }
  saveTokens(tokens: OAuthTokens) {
    this.saved.tokens = tokens;
  }
  saveCodeVerifier(verifier: string) {
    this.saved.verifier = verifier;
  }
  invalidateCredentials() {
    this.saved.tokens = undefined;
  }
  redirectToAuthorization(url: URL) {
    this.consentUrl = url.href;
  }

  transport() {
    return new StreamableHTTPClientTransport(this.mcpUrl, { authProvider: this });
  }

  async connect() {
    const client = new Client({ name: "example-chat", version: "1.0.0" });
    await client.connect(this.transport());
    return client;
  }

  /** The parameters with which the browser comes back. */
  async answerIn(page: Page) {
    await page.waitForURL((url) => url.href.startsWith(this.redirectUrl));
    return Object.fromEntries(new URL(page.url()).searchParams);
  }
}

const test = base.extend<{ connector: Connector }>({
  connector: async ({ server }, use) => {
    const callback = createServer((_, response) => response.end("Back in the chat")).listen(0, "127.0.0.1");
    await once(callback, "listening");
    const connector = new Connector(
      new URL("/api/workspace/mcp", server.url),
      `http://127.0.0.1:${(callback.address() as AddressInfo).port}/done`,
    );
    await expect(connector.connect()).rejects.toThrow(UnauthorizedError);
    await use(connector);
    callback.close().closeAllConnections();
  },
});

test("the SDK's client gets in through consent, edits, refreshes, and is shut out by revocation", async ({
  server,
  addPerson,
  openPage,
  connector,
}) => {
  const person = await addPerson();
  const id = await person.createDocument({ name: "Harvest deck", boxes: DECK });
  const page = await openPage();
  await page.goto(connector.consentUrl);
  await page.getByLabel("Email").fill(person.email);
  await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
  await page.keyboard.press("Enter");

  await expect(page.getByRole("heading", { name: "Connect “Example Chat”?" })).toBeVisible();
  await expect(page.getByText(new URL(connector.redirectUrl).host)).toBeVisible();
  await expect(page.getByRole("button", { name: "Allow" })).toBeDisabled();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Document" }).click();
  await page.getByRole("option", { name: "Harvest deck" }).click();
  await page.getByRole("button", { name: "Allow" }).click();
  const { code = "", ...rest } = await connector.answerIn(page);
  expect(rest).toEqual({ state: "some state", iss: server.url });
  await connector.transport().finishAuth(code);

  const client = await connector.connect();
  const retitle = (text: string) =>
    client.callTool({ name: "edit_layers", arguments: { layerPatches: [{ id: "title", set: { text } }] } });
  const editor = await Editor.open(page, person, id);
  await retitle("From the chat");
  await editor.expectRow("title", { text: "From the chat" });

  // The client meets a 401, as it does when the hour is up.
  const first = connector.saved.tokens as OAuthTokens;
  connector.saveTokens({ ...first, access_token: "lwo_lapsed" });
  await retitle("After a refresh");
  await editor.expectRow("title", { text: "After a refresh" });
  expect(connector.saved.tokens?.refresh_token).not.toBe(first.refresh_token);

  await page.getByRole("button", { name: "Share" }).click();
  await editor.openTab("Agent keys");
  await page.getByRole("button", { name: "Revoke Example Chat" }).click();
  await page.getByRole("alertdialog").getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByText("Revoked Example Chat")).toBeVisible();
  await expect(retitle("Too late")).rejects.toThrow(UnauthorizedError);
  await editor.expectRow("title", { text: "After a refresh" });
  await client.close();
});

test("a person can decline, and is never sent to an address that the client did not register", async ({
  page,
  owner,
  connector,
}) => {
  const projectId = await owner.createProject();
  const altered = new URL(connector.consentUrl);
  altered.searchParams.set("redirect_uri", `${connector.redirectUrl}/elsewhere`);
  await page.goto(altered.href);
  await expect(page.getByRole("alert")).toContainText("not one that this client registered");
  await expect(page.getByRole("button")).toHaveCount(0);

  await page.goto(connector.consentUrl);
  await page.getByRole("button", { name: "Cancel" }).click();
  expect(await connector.answerIn(page)).toMatchObject({ error: "access_denied", state: "some state" });
  expect(await owner.api("GET", `/api/v1/projects/${projectId}/agents`)).toMatchObject({ agents: [] });
});
