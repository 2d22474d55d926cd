import { expect, type Page } from "@playwright/test";
import type { Row } from "../../src/generated/fields";
import type { Agent } from "./agent";
import type { Person } from "./person";

export interface Point {
  x: number;
  y: number;
}

const WORDS = { kind: "text", align: "left", valign: "top", pad: 0, fg: "#191830" } as const;

/** Two slides: a title and three cards on the first, a heading on the second. */
export const DECK: Row[] = [
  { id: "opener", kind: "frame", name: "Opener", x: 0, y: 0, w: 1600, h: 900, order: 0, bg: "#ffffff" },
  { id: "title", ...WORDS, frame: "opener", name: "Title", x: 100, y: 100, w: 1000, h: 120, text: "Harvest plan", fontSize: 96 },
  { id: "red", kind: "box", frame: "opener", name: "Red card", x: 100, y: 400, w: 300, h: 200, bg: "#f4795b" },
  { id: "green", kind: "box", frame: "opener", name: "Green card", x: 520, y: 460, w: 300, h: 200, bg: "#8fd3bd" },
  { id: "gold", kind: "box", frame: "opener", name: "Gold card", x: 1150, y: 520, w: 300, h: 200, bg: "#f6c453" },
  { id: "closer", kind: "frame", name: "Closer", x: 0, y: 1000, w: 1600, h: 900, order: 1, bg: "#fbf8f3" },
  { id: "thanks", ...WORDS, frame: "closer", name: "Thanks", x: 100, y: 1100, w: 1000, h: 120, text: "Thank you", fontSize: 96 },
];

/** A person's open document, driven by pointer and keyboard in canvas coordinates. */
export class Editor {
  constructor(
    readonly page: Page,
    readonly person: Person,
    readonly id: string,
  ) {}

  static async open(page: Page, person: Person, id: string): Promise<Editor> {
    const editor = new Editor(page, person, id);
    await page.goto(`/d/${id}`);
    await expect(editor.canvas).toBeFocused();
    return editor;
  }

  static async openNew(page: Page, person: Person, boxes: Row[] = DECK): Promise<Editor> {
    return Editor.open(page, person, await person.createDocument({ boxes }));
  }

  get canvas() {
    return this.page.getByRole("application", { name: "Canvas" });
  }

  /** A layer as it is drawn. */
  drawn(id: string) {
    return this.canvas.locator(`[data-layer-id="${id}"]`);
  }

  /** A layer's line in the layer tree. */
  line(name: string) {
    return this.page.getByRole("treeitem", { name, exact: true });
  }

  selectedNames(): Promise<string[]> {
    return this.page.getByRole("treeitem", { selected: true }).allInnerTexts();
  }

  /** The rows that the server holds, once it has answered all of this page's edits. */
  async rows(): Promise<Row[]> {
    await expect(this.page.locator("[data-save-state]:not([data-save-state=Saved])")).toHaveCount(0);
    return (await this.person.api<{ inputs: { boxes: Row[] } }>("GET", `/api/v1/sessions/${this.id}`)).inputs.boxes;
  }

  async row(id: string): Promise<Row | undefined> {
    return (await this.rows()).find((row) => row.id === id);
  }

  async expectRow(id: string, fields: Partial<Record<keyof Row, unknown>>) {
    await expect.poll(() => this.row(id)).toMatchObject(fields);
  }

  /** The labels of the history, newest first. */
  async steps(): Promise<string[]> {
    await this.rows();
    const { revisions } = await this.person.api<{ revisions: { label: string }[] }>(
      "GET",
      `/api/v1/sessions/${this.id}/revisions`,
    );
    return revisions.map(({ label }) => label);
  }

  /** Where a point of the canvas is in the window, after the next frame has been drawn. */
  onScreen(point: Point): Promise<Point> {
    return this.canvas.evaluate(async (canvas, { x, y }) => {
      await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
      const placed = new DOMPoint(x, y).matrixTransform(
        canvas.querySelector<SVGSVGElement>("[data-artwork] svg")?.getScreenCTM() ?? undefined,
      );
      return { x: placed.x, y: placed.y };
    }, point);
  }

  async click(point: Point, options?: Parameters<Page["mouse"]["click"]>[2]) {
    const { x, y } = await this.onScreen(point);
    await this.page.mouse.click(x, y, options);
  }

  /** Presses at one point and pulls to another, without letting go. */
  async pull(from: Point, to: Point) {
    const [start, end] = [await this.onScreen(from), await this.onScreen(to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 3 });
  }

  async drag(from: Point, to: Point, key?: "Shift" | "Alt" | "Control") {
    await this.pull(from, to);
    if (key) await this.page.keyboard.down(key);
    await this.page.mouse.up();
    if (key) await this.page.keyboard.up(key);
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Types into a field of the side panel. */
  async fill(label: string, value: string) {
    const field = this.page.getByRole("textbox", { name: label, exact: true });
    await field.fill(value);
    await field.press("Enter");
  }

  async openTab(name: string) {
    await this.page.getByRole("tab", { name }).click();
  }

  /** Opens People and returns it. */
  async people() {
    await this.page.getByRole("button", { name: /^People/ }).click();
    return this.page.getByRole("dialog", { name: "People" });
  }

  /** A token for `/live/mcp`, without going through Share. */
  async inviteAgent(name = "Layout agent", permission = "edit"): Promise<string> {
    const path = `/api/v1/sessions/${this.id}/live-invitations`;
    return (await this.person.api<{ token: string }>("POST", path, { permission, name })).token;
  }
}

let transactions = 0;

/** The arguments of `lolly_live_apply` for an edit of the document as it is now. */
export async function applyArguments(agent: Agent, label: string, edit: object) {
  const { documentId, revision } = await agent.call<{ documentId: string; revision: string }>("lolly_live_document", {
    limit: 1,
  });
  return { documentId, ifRevision: revision, transactionId: `edit-${++transactions}`, label, ...edit };
}

export async function patchAs(agent: Agent, label: string, id: string, set: Partial<Row>) {
  return agent.attempt("lolly_live_apply", await applyArguments(agent, label, { layerPatches: [{ id, set }] }));
}
