import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/support/chromium";

export default defineConfig({
  testDir: "tests",
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  // A test that passes only on its second try is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    contextOptions: { reducedMotion: "reduce" },
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    launchOptions: launchOptions(),
  },
});
