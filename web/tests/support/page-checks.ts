import { type BrowserContext, expect, type Page } from "@playwright/test";
import axe from "axe-core";

/** Adds uncaught errors and content security policy violations, from any page of the context, to `faults`. */
export async function watchForFaults(context: BrowserContext, faults: string[]) {
  context.on("weberror", (event) => faults.push(`Page error: ${event.error().stack ?? event.error().message}`));
  await context.exposeFunction("reportViolation", (violation: string) => faults.push(violation));
  await context.addInitScript(`addEventListener("securitypolicyviolation", (event) =>
    reportViolation("CSP violation: " + [event.violatedDirective, event.blockedURI, event.sourceFile].join(" ")))`);
}

/** Fails on any serious or critical axe violation. `exclude` names artwork, whose colours are the author's choice. */
export async function expectAccessible(page: Page, exclude: string[] = []) {
  await page.evaluate(axe.source);
  // React Aria's announcer briefly points at buttons that have gone. Preloading would add a style, which our policy forbids.
  const context = { exclude: [...exclude, "[data-live-announcer]"] };
  const { violations } = await page.evaluate<axe.AxeResults>(
    `axe.run(${JSON.stringify(context)}, { resultTypes: ["violations"], preload: false })`,
  );
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 200)}\n${node.failureSummary}`));
  expect(serious).toEqual([]);
}

/** Drops a file on an element as if from the desktop. */
export async function dropFile(page: Page, file: { name: string; type: string; content: string | Buffer }, selector = "body") {
  const dataTransfer = await page.evaluateHandle(
    ({ name, type, base64 }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))], name, { type }));
      return transfer;
    },
    { name: file.name, type: file.type, base64: Buffer.from(file.content).toString("base64") },
  );
  const box = await page.locator(selector).boundingBox();
  const point = box ? { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 } : {};
  for (const type of ["dragenter", "dragover", "drop"]) await page.dispatchEvent(selector, type, { dataTransfer, ...point });
}
