/** What an ordinary change costs in a deck that is built on layouts, styles and masters. */

import { Easel } from "../easel.ts";
import { type Finding, mediansInTurn } from "../measure.ts";

const LAYERS_PER_SLIDE = 60;
const MAX_BYTES = { name: "the target", value: 500 };

const MASTER = {
  id: "master",
  $artboard: true,
  role: "master",
  w: 1920,
  h: 1080,
  $children: [
    { id: "heading", role: "title", $style: "title", x: 120, y: 60, w: 1680 },
    { id: "footer", $style: "caption", text: "Plans, {=slide}", x: 120, y: 1000, w: 1680 },
  ],
};

/** A title, and a grid of 19 cards with two texts each. */
function slide(number: number) {
  const card = (index: number) => ({
    bg: "{color.semantic.edge}",
    $layout: { direction: "column", pad: 12 },
    $children: [
      { $style: "label", text: `Step ${index} of ${number}` },
      { $style: "caption", text: `Takes ${number + index} days` },
    ],
  });
  const cards = {
    x: 120,
    y: 180,
    w: 1680,
    h: "hug",
    $layout: { columns: 5, gap: 16 },
    $children: Array.from({ length: 19 }, (_, index) => card(index)),
  };
  return { id: `s${number}`, master: "master", $children: [{ role: "title", text: `Plan number ${number}` }, cards] };
}

async function desk(easel: Easel, slides: number) {
  const id = await easel.create([MASTER, ...Array.from({ length: slides }, (_, number) => slide(number))]);
  const call = easel.tools(id);
  let count = 0;
  const patch = (id: string, set: object) => call("edit_layers", { layerPatches: [{ id, set }] });
  return {
    id,
    call,
    reflow: () => patch("s0-2", { w: 1680 - (++count % 200) }),
    master: () => patch("heading", { w: 1680 - (++count % 200) }),
    style: () => call("edit_layers", { layerOperations: [{ op: "style", id: "title", set: { fontSize: 40 + (++count % 40) } }] }),
  };
}

const CHANGES = {
  "One more card": {
    layerOperations: [
      {
        op: "add",
        afterId: "s0-2-1",
        layer: {
          id: "card",
          $in: "s0-2",
          bg: "{color.semantic.edge}",
          $layout: { direction: "column", pad: 12 },
          $children: [
            { $style: "label", text: "A new step" },
            { $style: "caption", text: "Takes a day" },
          ],
        },
      },
    ],
  },
  "A new second slide with its title": {
    layerOperations: [
      { op: "add", afterId: "s0", layer: { id: "new", master: "master", $children: [{ role: "title", text: "Why now" }] } },
    ],
  },
  "Every title larger": { layerOperations: [{ op: "style", id: "title", set: { fontSize: 88 } }] },
  "A new footer": { layerPatches: [{ id: "footer", set: { text: "Confidential, {=slide} of {=slides}" } }] },
};

export async function reflow(): Promise<Finding[]> {
  const easel = await Easel.start();
  const [alone, large, usual] = [
    await desk(easel, 1),
    await desk(easel, Math.ceil(20_000 / LAYERS_PER_SLIDE)),
    await desk(easel, 200),
  ];
  await Promise.all([easel.watch(alone.id), easel.watch(large.id)]);
  const [one = 0, among = 0] = await mediansInTurn(400, 0, [alone.reflow, large.reflow]);
  await easel.watch(usual.id);
  // The pause lets the tab get the slides that waited, as it would between two calls of an agent.
  const [again = 0, master = 0, style = 0] = await mediansInTurn(30, 400, [alone.reflow, usual.master, usual.style]);
  const sizes: Finding[] = [];
  for (const [measure, edit] of Object.entries(CHANGES)) {
    await usual.call("edit_layers", edit);
    sizes.push({
      measure: `${measure}, in one call`,
      unit: "bytes",
      easel: JSON.stringify(edit).length,
      baseline: MAX_BYTES,
      target: { atMost: 1 },
    });
  }
  await easel.server.kill();
  const baseline = { name: "one slide's reflow", value: again };
  return [
    ...sizes,
    {
      measure: "Reflowing a 60-layer slide in a 20,000-layer deck",
      unit: "ms",
      easel: among,
      baseline: { name: "the slide alone", value: one },
      target: { atMost: 1.3 },
    },
    { measure: "Changing the master of 200 slides", unit: "ms", easel: master, baseline, target: { atMost: 10 } },
    { measure: "Changing their titles' style", unit: "ms", easel: style, baseline, target: { atMost: 10 } },
  ];
}
