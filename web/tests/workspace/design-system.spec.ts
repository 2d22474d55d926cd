import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dropFile, expect, expectAccessible, type Person, test } from "../fixture";
import { choose, confirm, jsonFile, pickAction, pickFiles, press, submit, tableRow } from "../support/controls";

const TOKENS = { color: { $type: "color", pine: { $value: "#0b4f3c" }, semantic: { primary: { $value: "{color.pine}" } } } };
const FONT = createRequire(import.meta.url).resolve("@fontsource-variable/inter/files/inter-latin-wght-normal.woff2");

async function briefOf(person: Person, projectId: string) {
  return (await person.api<{ brief: object }>("GET", `/api/v1/projects/${projectId}/design-system`)).brief;
}

test.use({ serverEnv: {} });

test("imported and edited tokens recolour the layers that are linked to them", async ({ page, owner }) => {
  const projectId = await owner.createProject();
  const id = await owner.createDocument({
    projectId,
    boxes: [{ id: "card", kind: "box", x: 0, y: 0, w: 90, h: 90, bg: "{color.semantic.primary}" }],
  });
  const fill = async () =>
    (await owner.api<{ inputs: { boxes: { bg: string }[] } }>("GET", `/api/v1/sessions/${id}`)).inputs.boxes[0]?.bg;
  await page.goto(`/projects/${projectId}/design-system`);
  await pickFiles(page, "Import tokens", jsonFile("loop.json", { ink: { $type: "color", $value: "{ink}" } }));
  await expect(page.getByText(/Could not import loop\.json/)).toBeVisible();

  await dropFile(page, jsonFile("tokens.json", TOKENS));
  await expect(page.getByRole("button", { name: "primary #0b4f3c" })).toBeVisible();
  await expect.poll(fill).toBe("#0b4f3c");

  await page.getByRole("button", { name: /^pine/ }).click();
  await expectAccessible(page);
  await submit(page, "Save", { Colour: "aa3311" });
  await expect(page.getByRole("button", { name: "primary #aa3311" })).toBeVisible();
  await expect.poll(fill).toBe("#aa3311");

  await pickAction(page, "the design system", "Reset to the default");
  await confirm(page, "Reset");
  await expect(page.getByText("The default design system.")).toBeVisible();
});

test("brand fonts, text styles and house rules reach the agents' brief", async ({ page, owner }) => {
  const projectId = await owner.createProject();
  await page.goto(`/projects/${projectId}/design-system`);
  await pickFiles(page, "Upload fonts", { name: "brand.woff2", type: "font/woff2", content: readFileSync(FONT) });
  await expect(tableRow(page, "brand.woff2")).toContainText("Inter");

  await press(page, "New style");
  await choose(page, "Font", "Inter");
  await choose(page, "Weight", "600");
  await expectAccessible(page);
  await submit(page, "Save", { Name: "kicker", Size: "18" });
  await expect(tableRow(page, "Kicker")).toContainText("Inter 600");

  await press(page, "New rule");
  await choose(page, "Kind", "Allowed weights");
  await submit(page, "Save", { Title: "Two weights", Weights: "300, 800" });
  await expect(tableRow(page, "Kicker")).toContainText("Inter 800");
  await expectAccessible(page);
  expect(await briefOf(owner, projectId)).toMatchObject({
    type: { styles: { kicker: { font: "Inter", fontSize: 18, weight: "800" } } },
    houseRules: [{ label: "Two weights", kind: "text-weight" }],
  });
});
