/** How quickly the editor opens, pans, zooms and drags large decks. It prints figures and judges none. */

import type { Page } from "@playwright/test";
import type { Row } from "../src/generated/fields";
import { expect, test } from "../tests/fixture";
import { Editor, type Point } from "../tests/support/editor";

const LAYERS_PER_SLIDE = 50;
const FRAMES = 120;
const COLORS = ["#f4795b", "#f6c453", "#8fd3bd", "#c9c6f5"];

/** Slides in a grid, each with a title and 24 labelled cards. */
function deck(layerCount: number): Row[] {
  const slideCount = layerCount / LAYERS_PER_SLIDE;
  const columns = Math.ceil(Math.sqrt(slideCount));
  return Array.from({ length: slideCount }, (_, order): Row[] => {
    const [frame, left, top] = [`slide-${order}`, (order % columns) * 2040, Math.floor(order / columns) * 1240];
    const words = { kind: "text", frame, align: "left", fg: "#191830" } as const;
    const cards = Array.from({ length: 24 }, (_, index): Row[] => {
      const box = { x: left + 100 + (index % 6) * 290, y: top + 260 + Math.floor(index / 6) * 190, w: 270, h: 170 };
      return [
        {
          id: `${frame}-card-${index}`,
          kind: "box",
          frame,
          ...box,
          shape: "rounded",
          radius: 16,
          bg: COLORS[index % COLORS.length],
        },
        {
          id: `${frame}-label-${index}`,
          ...words,
          ...box,
          h: 100,
          pad: 16,
          fontSize: 28,
          text: `Card ${index + 1} of slide ${order + 1}`,
        },
      ];
    });
    return [
      { id: frame, kind: "frame", name: `Slide ${order + 1}`, x: left, y: top, w: 1920, h: 1080, order, bg: "#ffffff" },
      {
        id: `${frame}-title`,
        ...words,
        x: left + 100,
        y: top + 80,
        w: 1700,
        h: 120,
        fontSize: 80,
        text: `Topic number ${order + 1}`,
      },
      ...cards.flat(),
    ];
  }).flat();
}

type Input = { type: "wheel" | "pointermove"; at: Point; ctrlKey?: boolean };

/** Gives the canvas one event in each frame, as a mouse does, and times the frames. */
async function frames(page: Page, input: Input | null) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")?.value ?? 0;
  const busyBefore = await busy();
  const lengths = await page.locator("#canvas").evaluate(
    async (canvas, { input, count }) => {
      const times: number[] = [];
      for (let frame = 0; frame <= count; frame++) {
        times.push(await new Promise<number>(requestAnimationFrame));
        if (!input) continue;
        const swing = Math.cos((frame / count) * 4 * Math.PI);
        const shared = { bubbles: true, clientX: input.at.x, clientY: input.at.y, ctrlKey: input.ctrlKey };
        canvas.dispatchEvent(
          input.type === "wheel"
            ? new WheelEvent("wheel", {
                ...shared,
                cancelable: true,
                deltaX: 12 * swing,
                deltaY: (input.ctrlKey ? -3 : 6) * swing,
              })
            : new PointerEvent("pointermove", { ...shared, isPrimary: true, clientX: input.at.x + 15 * swing }),
        );
      }
      return times.slice(1).map((time, index) => time - (times[index] ?? time));
    },
    { input, count: FRAMES },
  );
  const mainThread = (((await busy()) - busyBefore) * 1000) / FRAMES;
  await devtools.detach();
  const mean = lengths.reduce((sum, length) => sum + length) / lengths.length;
  return { "frames a second": Math.round(1000 / mean), "main thread, ms a frame": Number(mainThread.toFixed(1)) };
}

for (const layerCount of [2000, 20_000]) {
  test(`${layerCount} layers`, async ({ page, owner }) => {
    const id = await owner.createDocument({ boxes: deck(layerCount) });
    await Editor.openNew(page, owner, []);
    const editor = await Editor.open(page, owner, id);
    const sinceNavigation = async (selector: string, present: boolean) => {
      const reached = (wanted: { selector: string; present: boolean }) =>
        Boolean(document.querySelector(wanted.selector)) === wanted.present && performance.now();
      return Math.round(Number(await (await page.waitForFunction(reached, { selector, present })).jsonValue()));
    };
    const usable = await sinceNavigation("[data-layer-id=slide-0-card-0] > *", true);
    const drawn = await sinceNavigation("[data-layer-id]:not(:has(path, text))", false);
    await page.waitForTimeout(3000);

    const table: Record<string, object> = { idle: await frames(page, null) };
    for (const view of ["whole deck", "one slide"]) {
      const at = await editor.onScreen({ x: 800, y: 590 });
      table[`pan, ${view}`] = await frames(page, { type: "wheel", at });
      table[`zoom, ${view}`] = await frames(page, { type: "wheel", at, ctrlKey: true });
      await editor.line("Slide 1").click();
      if (view === "one slide") await editor.press("Escape");
      await editor.pull({ x: 800, y: 590 }, { x: 1200, y: 590 });
      table[`drag, ${view}`] = await frames(page, { type: "pointermove", at });
      await editor.press("Escape");
      await page.mouse.up();
      if (view === "one slide") break;
      await editor.line("Slide 1").click();
      await editor.press("Shift+2");
      await expect(editor.drawn("slide-0-title")).toContainText("Topic");
      await page.waitForTimeout(1000);
    }
    console.log(`${layerCount} layers: usable after ${usable} ms, all in view drawn after ${drawn} ms`);
    console.table(table);
  });
}
