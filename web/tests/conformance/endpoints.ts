import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, test } from "../fixture";
import { openDocument } from "../ways-in/scene";

/** The others call tools, prompts and resources that only the suite's own example server has. */
const SCENARIOS: Record<string, string[]> = {
  "2025-03-26": ["server-session-lifecycle"],
  "2025-06-18": ["server-initialize"],
  "2025-11-25": ["server-initialize", "ping", "tools-list", "dns-rebinding-protection", "server-session-lifecycle"],
  "2026-07-28": ["tools-list", "dns-rebinding-protection", "http-header-validation", "caching", "server-stateless"],
};

/** Checks inside those scenarios that need the example server too. */
const INAPPLICABLE = [
  "sep-2549-prompts-list-caching-hints",
  "sep-2549-resources-list-caching-hints",
  "sep-2549-resources-templates-list-caching-hints",
  "sep-2575-server-rejects-undeclared-capability",
  "sep-2575-missing-capability-http-400",
  "sep-2575-http-server-no-independent-requests-on-stream",
  "sep-2575-server-no-log-without-loglevel",
];

interface Check {
  id: string;
  status: string;
  errorMessage?: string;
}

/** Starting the suite takes longer than any scenario, so one process runs all of a version's. Returns the checks of a scenario. */
async function runSuite(url: string, version: string): Promise<(scenario: string) => Check[]> {
  const { CONFORMANCE_NODE = "node", CONFORMANCE_SUITE = "conformance" } = process.env;
  const folder = test.info().outputPath(version);
  const [only, ...others] = SCENARIOS[version] ?? [];
  const which = only && others.length === 0 ? ["--scenario", only] : ["--suite", "all"];
  const flags = ["--url", url, ...which, "--spec-version", version, "--output-dir", folder];
  await once(spawn(CONFORMANCE_NODE, [CONFORMANCE_SUITE, "server", ...flags], { stdio: "ignore" }), "exit");
  return (scenario) =>
    readdirSync(folder)
      .filter((run) => new RegExp(`^server-${scenario}-\\d`).test(run))
      .flatMap((run) => JSON.parse(readFileSync(join(folder, run, "checks.json"), "utf8")));
}

/** The suite cannot send a key, so its requests pass through a forwarder that adds one and changes nothing else. */
async function expectConformance(endpoint: string, key?: string) {
  const forwarder = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, ...(key && { authorization: `Bearer ${key}` }) };
    const forwarded = request(endpoint, { method: incoming.method, headers }, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  }).listen(0, "127.0.0.1");
  await once(forwarder, "listening");
  const url = `http://127.0.0.1:${(forwarder.address() as AddressInfo).port}/mcp`;
  try {
    for (const [version, scenarios] of Object.entries(SCENARIOS)) {
      const checksOf = await runSuite(url, version);
      for (const scenario of scenarios) {
        const checks = checksOf(scenario);
        const failed = checks.filter(({ id, status }) => status === "FAILURE" && !INAPPLICABLE.includes(id));
        expect
          .soft(
            failed.map(({ id, errorMessage }) => `${id}: ${errorMessage}`),
            `${scenario} in ${version}`,
          )
          .toEqual([]);
        expect.soft(checks.length, `${scenario} in ${version} checked nothing`).toBeGreaterThan(0);
      }
    }
  } finally {
    forwarder.close();
  }
}

test.use({ serverEnv: { EASEL_AGENT_RATE: "0" } });

test("the endpoint for invitations from Share", async ({ page, owner, server }) => {
  const { token } = await (await openDocument(page, owner)).invite();
  await expectConformance(`${server.url}/live/mcp`, token);
});

test("the hosted connector", ({ server }) => expectConformance(`${server.url}/api/mcp/agents`));

test("the workspace endpoint", async ({ owner }) => {
  const { endpoint, secret } = await owner.inviteAgent({ projectId: await owner.createProject() });
  await expectConformance(endpoint, secret);
});
