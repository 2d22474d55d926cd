import { defineConfig } from "@playwright/test";
import browserTests from "../../playwright.config";

/** Run by scripts/conformance, which provides the suite. */
export default defineConfig({
  ...browserTests,
  testDir: ".",
  testMatch: "endpoints.ts",
  fullyParallel: true,
  timeout: 300_000,
  outputDir: "../../test-results",
});
