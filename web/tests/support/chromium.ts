import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { LaunchOptions } from "@playwright/test";

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  // The headless shell has no browser window to build for each test, which saves a good part of the run.
  const candidates = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const found = process.env.EASEL_CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error("Chromium is not on PATH. Install it, or set EASEL_CHROMIUM to its full path.");
  return found;
}

export function launchOptions(): LaunchOptions {
  return {
    executablePath: findChromium(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  };
}
