import { expect, type Locator, type Page } from "@playwright/test";

export interface TestFile {
  name: string;
  type: string;
  content: string | Buffer;
}

export function press(within: Page | Locator, name: string) {
  return within.getByRole("button", { name, exact: true }).click();
}

/** Picks from a select, whose accessible name is its value and then its label. */
export async function choose(page: Page, label: string, option: string) {
  await page.getByRole("button", { name: new RegExp(` ${label}$`) }).click();
  await page.getByRole("option", { name: new RegExp(`^${option}`) }).click();
}

/** Picks from the "…" menu of a row or a card. */
export async function pickAction(page: Page, owner: string, item: string) {
  await press(page, `Actions for ${owner}`);
  await page.getByRole("menuitem", { name: item, exact: true }).click();
}

/** Fills in the open dialog by its labels, presses `action`, and waits until the server has accepted it. */
export async function submit(page: Page, action: string, fields: Record<string, string> = {}) {
  const dialog = page.getByRole("dialog").filter({ has: page.getByRole("button", { name: action, exact: true }) });
  for (const [label, value] of Object.entries(fields))
    await dialog.getByRole("textbox", { name: label, exact: true }).fill(value);
  await press(dialog, action);
  await expect(page.locator("[role=dialog] form")).toHaveCount(0);
}

export function confirm(page: Page, action: string) {
  return press(page.getByRole("alertdialog"), action);
}

export function tableRow(page: Page, text: string): Locator {
  return page.getByRole("row").filter({ hasText: text });
}

export async function pickFiles(page: Page, button: string, ...files: TestFile[]) {
  const chooser = page.waitForEvent("filechooser");
  await press(page, button);
  await (await chooser).setFiles(
    files.map(({ name, type, content }) => ({ name, mimeType: type, buffer: Buffer.from(content) })),
  );
}

export function jsonFile(name: string, value: unknown): TestFile {
  return { name, type: "application/json", content: typeof value === "string" ? value : JSON.stringify(value) };
}

/** The bytes of the download that `start` sets off. */
export async function downloaded(page: Page, start: () => Promise<unknown>): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  return Buffer.concat(await (await download.createReadStream()).toArray());
}
