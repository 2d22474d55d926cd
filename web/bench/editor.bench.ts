/** How quickly the editor opens, pans, zooms and drags large decks. It prints figures and judges none. */

import { expect, test } from "../tests/fixture";
import { Editor } from "../tests/support/editor";
import { deck } from "./deck";
import { timeFrames, timeOpening } from "./measure";

const LATER_VISITS = 5;
/** Long enough for the checks, which the editor asks for once it is open. */
const SETTLE_MS = 1500;
const CARD = { x: 800, y: 590 };

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

for (const layerCount of [2000, 20_000]) {
  test(`${layerCount} layers`, async ({ page, owner }) => {
    const editor = new Editor(page, owner, await owner.createDocument({ boxes: deck(layerCount) }));
    const visits = [];
    for (let visit = 0; visit <= LATER_VISITS; visit++) {
      await page.goto("/healthz");
      await page.waitForTimeout(SETTLE_MS);
      visits.push(await timeOpening(page, editor.id));
    }
    const [first, ...later] = visits;
    console.log(`${layerCount} layers: ms until the editor is usable, and until all in view is drawn`);
    console.table({
      "first visit, empty cache": first,
      "later visits, median": {
        usable: median(later.map(({ usable }) => usable)),
        drawn: median(later.map(({ drawn }) => drawn)),
      },
    });

    const table: Record<string, object> = {};
    const settle = async () => {
      await page.waitForTimeout(SETTLE_MS);
      await expect(page.locator("[data-artwork]")).toHaveAttribute("aria-busy", "false");
    };
    for (const view of ["whole deck", "one slide"]) {
      if (view === "one slide") {
        await editor.line("Slide 1").click();
        await editor.press("Shift+2", "Escape");
      }
      await settle();
      const at = await editor.onScreen(CARD);
      table[`pan, ${view}`] = await timeFrames(page, { type: "wheel", at });
      table[`zoom, ${view}`] = await timeFrames(page, { type: "wheel", at, ctrlKey: true });
      await settle();
      await editor.pull(CARD, { x: CARD.x + 600, y: CARD.y });
      await expect(page.locator("[data-gesture=moving]")).toBeAttached();
      table[`drag, ${view}`] = await timeFrames(page, { type: "pointermove", at });
      await editor.press("Escape");
      await page.mouse.up();
    }
    console.table(table);
  });
}
