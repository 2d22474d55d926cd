import type { Implementation } from "@modelcontextprotocol/sdk/types.js";
import { type BrowserContext, test as base, expect, type Page } from "@playwright/test";
import { Agent } from "./support/agent";
import { watchForFaults } from "./support/page-checks";
import { Person, type Profile } from "./support/person";
import { Server } from "./support/server";

export { dropFile, expectAccessible } from "./support/page-checks";
export { PASSWORD } from "./support/person";
export { Agent, expect, Person, Server };

interface WorkerFixtures {
  /** `EASEL_*` settings. A file that calls `test.use({ serverEnv })` gets a server of its own. */
  serverEnv: Record<string, string>;
  server: Server;
  /** Shared by a worker's tests. `page` is signed in as this person. */
  owner: Person;
}

interface TestFixtures {
  /** Page errors and policy violations so far. Any that are left at the end fail the test. */
  faults: string[];
  addPerson: (profile?: Profile) => Promise<Person>;
  /** A page in a browser of its own, signed in as `person` or as nobody. */
  openPage: (person?: Person) => Promise<Page>;
  connectAgent: (path: "/live/mcp" | "/api/workspace/mcp", key: string, clientInfo?: Implementation) => Promise<Agent>;
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  serverEnv: [{}, { scope: "worker", option: true }],
  server: [
    async ({ serverEnv }, use) => {
      const server = await Server.launch(serverEnv);
      await use(server);
      await server.dispose();
    },
    { scope: "worker" },
  ],
  owner: [async ({ server }, use) => use(await Person.add(server, { name: "Owner", role: "owner" })), { scope: "worker" }],
  baseURL: ({ server }, use) => use(server.url),
  faults: async ({ server }, use, testInfo) => {
    const faults: string[] = [];
    const printedBefore = server.output.length;
    await use(faults);
    if (testInfo.status !== testInfo.expectedStatus)
      await testInfo.attach("server output", { body: server.output.slice(printedBefore) });
    expect(faults).toEqual([]);
  },
  context: async ({ context, owner, faults }, use) => {
    await watchForFaults(context, faults);
    await owner.signIn(context);
    await use(context);
  },
  addPerson: ({ server }, use) => use((profile) => Person.add(server, profile)),
  openPage: async ({ browser, faults }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async (person) => {
      const context = await browser.newContext();
      contexts.push(context);
      await watchForFaults(context, faults);
      await person?.signIn(context);
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
  connectAgent: async ({ server }, use) => {
    const agents: Agent[] = [];
    await use(async (path, key, clientInfo) => {
      const agent = await Agent.connect(new URL(path, server.url), key, clientInfo);
      agents.push(agent);
      return agent;
    });
    await Promise.all(agents.map((agent) => agent.client.close()));
  },
});
