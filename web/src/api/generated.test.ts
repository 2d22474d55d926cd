import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

test("the API's types follow its OpenAPI description; if not, run `npm run generate`", { timeout: 60_000 }, () => {
  expect(() => execFileSync("npm", ["run", "generate", "--", "--check"], { stdio: "pipe" })).not.toThrow();
});
