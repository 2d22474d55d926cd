import { defineConfig } from "@playwright/test";

/** Run by scripts/test-desktop, which builds the app and provides a display. */
export default defineConfig({
  testMatch: "window.ts",
  timeout: 240_000,
  expect: { timeout: 40_000 },
  reporter: "list",
  outputDir: "../../test-results",
});
