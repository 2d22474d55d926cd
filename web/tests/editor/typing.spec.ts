import type { Page } from "@playwright/test";
import type { Row } from "../../src/editor/room";
import { expect, expectAccessible, test } from "../fixture";
import { choose, press } from "../support/controls";
import { DECK, Editor } from "../support/editor";
import { SimulatedPerson } from "../support/simulated-person";
import { delaySocket } from "../support/slow-network";

const WORDS: Row = { ...DECK[1], id: "words", name: "Words", fontSize: 40, weight: "400", layoutH: "hug", text: "Old" };

async function openWith(page: Page, owner: Editor["person"], fields: Partial<Row> = {}, ...others: Row[]): Promise<Editor> {
  const editor = await Editor.openNew(page, owner, [...DECK.slice(0, 1), { ...WORDS, ...fields }, ...others]);
  await editor.line("Words").click();
  await editor.canvas.press("Enter");
  await expect(page.getByRole("textbox", { name: "Layer text" })).toBeFocused();
  return editor;
}

/** Types the words, and presses the keys that stand in ‹brackets›. */
async function write({ page }: Editor, script: string): Promise<void> {
  for (const [index, part] of script.split(/[‹›]/).entries())
    await (index % 2 === 0 ? page.keyboard.type(part) : page.keyboard.press(part));
}

test("keys and the panel style the selection, lists count on, and all of it is one step", async ({ page, owner }) => {
  const editor = await openWith(page, owner);
  const field = (name: string) => page.getByRole("textbox", { name, exact: true });
  await write(editor, "Please say ‹Control+b›loud‹Control+b› now‹Control+Shift+ArrowLeft›");
  await editor.fill("Text colour", "cc0000");
  await choose(page, "Font", "Mono");
  await expect(field("Layer text")).toBeFocused();
  await press(page, "Superscript");
  await expect(field("Layer text")).toBeFocused();
  await write(editor, "‹Shift+Home›");
  await expect(field("Text colour")).toHaveAttribute("placeholder", "Mixed");
  await expectAccessible(page);

  await write(editor, "‹Control+End›‹Control+.›‹Enter›");
  await editor.fill("Text colour", "191830");
  await choose(page, "Font", "Sans");
  await expect(field("Layer text")).toBeFocused();
  await write(editor, "- ‹Control+z›_a_‹Enter›1. one‹Enter›‹Tab›in‹Enter›‹Shift+Tab›two‹Shift+Enter›more‹Enter›‹Enter›site");
  await write(editor, "‹Shift+Home›‹Control+k›example.com‹Enter›");
  await expect(field("Address")).toHaveValue("https://example.com");
  await page.getByRole("radio", { name: "Text to the right" }).click();
  await editor.fill("Space before paragraph", "12");
  await editor.press("End");
  const inputMethod = await page.context().newCDPSession(page);
  await inputMethod.send("Input.imeSetComposition", { text: "に", selectionStart: 1, selectionEnd: 1 });
  await inputMethod.send("Input.insertText", { text: "日" });
  await write(editor, "!‹Escape›");
  const text = [
    "Please say **loud** {sup #cc0000 mono|now}",
    "\\- \\_a\\_",
    "1. one\n    1. in\n2. two\vmore",
    "{:right before=12}[site](https://example.com)日!",
  ];
  await editor.expectRow("words", { text: text.join("\n") });

  await editor.press("Control+b");
  await editor.fill("Text colour", "0000cc");
  await editor.expectRow("words", {
    weight: "700",
    fg: "#0000cc",
    text: expect.stringContaining("Please say loud {sup mono|now}"),
  });
  await editor.openTab("History");
  await expect(page.getByRole("list", { name: "History" }).getByText("Edit “Words”")).toHaveCount(1);
  await editor.press("Control+z", "Control+z", "Control+z");
  await editor.expectRow("words", { text: "Old", weight: "400" });
});

test("a text style does the same while typing as on a selected layer, and Ctrl+Z takes it back", async ({ page, owner }) => {
  const projectId = await owner.createProject();
  const textStyles = { quote: { italic: true, fg: "#aa0000", tracking: 2, align: "center" } };
  await owner.api("PUT", `/api/v1/projects/${projectId}/design-system`, { textStyles });
  const words = { ...WORDS, text: "2*3 {20px|is} **six**" };
  const boxes = [...DECK.slice(0, 1), words, { ...words, id: "twin", name: "Twin", y: 400 }];
  const editor = await Editor.open(page, owner, await owner.createDocument({ projectId, boxes }));
  const quote = {
    text: "2*3 is **six**",
    textStyle: "quote",
    italic: true,
    fg: "#aa0000",
    fontSize: 50,
    tracking: 2,
    align: "left",
  };
  await editor.line("Twin").click();
  await choose(page, "Text style", "Quote");
  await editor.expectRow("twin", quote);

  await editor.line("Words").click();
  await editor.canvas.press("Enter");
  await choose(page, "Text style", "Quote");
  await editor.expectRow("words", quote);
  await editor.fill("Text colour", "0000cc");
  await editor.expectRow("words", { ...quote, fg: "#0000cc" });
  await editor.press("Control+z");
  await editor.expectRow("words", quote);
  await editor.press("Control+z", "Escape");
  await editor.expectRow("words", { text: words.text, fg: words.fg, fontSize: 40 });
  expect(await editor.row("words")).not.toHaveProperty("tracking");
});

test("a key shows before the server has drawn it, and keys that outrun the layout follow the drawn lines", async ({
  page,
  owner,
}) => {
  const network = await delaySocket(page, 0);
  const card: Row = { ...DECK[2], id: "card", kind: "text", text: "Label" };
  const editor = await openWith(page, owner, { w: 250, font: "mono", text: "aaaa bbbb" }, card);
  const caret = page.locator("[data-caret]");
  await editor.press("Home");
  const start = (await caret.boundingBox())?.x ?? 0;
  network.roundTripMs = 400;
  await write(editor, "c");
  const [pending, guessed] = await Promise.all([
    editor.drawn("words").locator("[data-pending]").textContent(),
    caret.boundingBox(),
  ]);
  expect(pending).toBe("c");
  expect(guessed?.x).toBeGreaterThan(start + 5);
  await expect(editor.drawn("words")).toHaveText("caaaa bbbb");
  expect((await caret.boundingBox())?.x).toBeCloseTo(guessed?.x ?? 0, 0);

  network.roundTripMs = 100;
  await write(editor, "‹End› dddd eeee‹Home›1‹ArrowUp›2");
  await editor.expectRow("words", { text: "c2aaaa bbbb 1dddd eeee" });

  await editor.click({ x: 250, y: 500 }, { clickCount: 2 });
  await editor.press("Backspace", "Escape");
  await editor.expectRow("card", { text: "", bg: card.bg });
});

test("the clipboard carries styles, by keys and by the menu, and never markup", async ({ page, owner }) => {
  const editor = await openWith(page, owner, { text: "- **one**\n- two" });
  await write(editor, "‹Control+x›‹Backspace›");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("• one\n• two");
  await editor.click({ x: 300, y: 120 }, { button: "right" });
  await page.getByRole("menuitem", { name: "Paste", exact: true }).click();
  await editor.expectRow("words", { text: "- **one**\n- two" });
  await write(editor, "‹Enter›‹Enter›‹Control+Shift+v›‹Enter›");
  await page.evaluate(() => navigator.clipboard.writeText("$5*, Pro $9* {s|m} C:\\_old\\*.txt"));
  await editor.press("Control+v");
  await expect(editor.drawn("words")).toContainText("• one• two$5*, Pro $9* {s|m} C:\\_old\\*.txt");

  await page.evaluate(() => navigator.clipboard.writeText("long ".repeat(20_001)));
  await editor.press("Control+a", "Control+v");
  await expect(page.getByText("The most is 100,000.")).toBeVisible();
  await editor.press("Escape");
  await editor.expectRow("words", { text: expect.stringContaining("- **one**\n- two\n") });
});

test("words outlive a colleague's change, and the deletion of their layer or their slide", async ({ page, owner, server }) => {
  const editor = await openWith(page, owner);
  const colleague = await SimulatedPerson.join(server.url, owner, editor.id);
  await SimulatedPerson.deliver([colleague]);
  const remove = (id: string) => {
    colleague.room.edit("Delete", { layerOperations: [{ op: "remove", id, cascade: true }] });
    return SimulatedPerson.deliver([colleague]);
  };
  const offer = page.getByRole("alertdialog").filter({ hasText: "The text that you were typing in was deleted." });
  await write(editor, "Saved");
  await editor.expectRow("words", { text: "Saved" });
  colleague.room.edit("Change", { layerPatches: [{ id: "words", set: { text: "Theirs\nSaved" } }] });
  await SimulatedPerson.deliver([colleague]);
  await expect(editor.drawn("words")).toHaveText("TheirsSaved");
  await write(editor, " and not");
  await remove("words");
  await expect(offer).toBeVisible();
  await write(editor, " any");
  colleague.room.undo();
  await SimulatedPerson.deliver([colleague]);
  await editor.expectRow("words", { text: "Theirs\nSaved and not" });
  await expect(offer).toBeHidden();
  expect(await editor.rows()).toHaveLength(2);

  await editor.line("Words").click();
  await editor.canvas.press("Enter");
  await write(editor, "Unwanted");
  await remove("words");
  await expect(offer).toBeFocused();
  await editor.canvas.press("t");
  await editor.click({ x: 200, y: 600 });
  await write(editor, "New ‹Control+b›words");
  await remove("opener");
  await expect(offer).toBeFocused();
  await press(offer, "Dismiss");
  await press(offer, "Add it as a new text");
  await expect.poll(() => editor.rows()).toMatchObject([{ text: "New **words**" }]);
  colleague.room.close();
});

test("the words of each refused save are offered, and later keys are no shortcuts", async ({ page, owner }) => {
  let isRefusing = true;
  await page.routeWebSocket(/collab/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => {
      const { t, editId } = JSON.parse(String(message));
      const refusal = { t: "refused", editId, code: "too-large", message: "The document is full.", retry: false };
      if (t === "edit" && isRefusing) socket.send(JSON.stringify(refusal));
      else server.send(message);
    });
  });
  const editor = await openWith(page, owner);
  const offer = page.getByRole("alertdialog", { name: "Unsaved words" });
  await write(editor, "First");
  await expect(offer).toBeFocused();
  await editor.canvas.press("Enter");
  await write(editor, "Second");
  await expect(offer).toBeFocused();
  isRefusing = false;
  await editor.press("Backspace");
  await press(offer, "Add it as a new text");
  await press(offer, "Add it as a new text");
  await expect.poll(async () => (await editor.rows()).flatMap(({ text }) => text ?? [])).toEqual(["Old", "First", "Second"]);
});
