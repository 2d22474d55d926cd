/** Runs the named measures, or all, and prints their table in Markdown. */

import type { Finding } from "./measure.ts";
import { comments } from "./measures/comments.ts";
import { crowd } from "./measures/crowd.ts";
import { look, paint } from "./measures/drawing.ts";
import { insert, photos, scale } from "./measures/large-decks.ts";
import { capacity, load } from "./measures/load.ts";
import { history, opening } from "./measures/opening.ts";
import { powerpoint } from "./measures/powerpoint.ts";
import { quiet } from "./measures/quiet.ts";
import { reflow } from "./measures/reflow.ts";
import { relay } from "./measures/relay.ts";

const MEASURES = new Map(
  Object.entries({
    load,
    quiet,
    opening,
    history,
    look,
    paint,
    photos,
    scale,
    insert,
    reflow,
    relay,
    crowd,
    comments,
    powerpoint,
    capacity,
  }),
);

const ONLY_BY_NAME = ["capacity", "powerpoint"];

const rounded = (value: number) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

function line({ measure, unit, easel, baseline, target }: Finding): string {
  const cells = [measure, `${rounded(easel)} ${unit}`, "", "", ""];
  if (baseline) {
    const ratio = easel / baseline.value;
    cells.splice(2, 2, `${baseline.name}: ${rounded(baseline.value)} ${unit}`, rounded(ratio));
    if (target && "atLeast" in target) cells[4] = `≥ ${target.atLeast}: ${ratio >= target.atLeast ? "met" : "missed"}`;
    else if (target) cells[4] = `≤ ${rounded(target.atMost)}: ${ratio <= target.atMost ? "met" : "missed"}`;
  }
  return `| ${cells.join(" | ")} |`;
}

const names =
  process.argv.length > 2 ? process.argv.slice(2) : [...MEASURES.keys()].filter((name) => !ONLY_BY_NAME.includes(name));
const unknown = names.find((name) => !MEASURES.has(name));
if (unknown) {
  console.error(`There is no measure ${unknown}. Choose from: ${[...MEASURES.keys()].join(", ")}.`);
  process.exit(2);
}
console.log("| Measure | Easel | Baseline | Ratio | Target |\n|---|---|---|---|---|");
for (const name of names) {
  for (const finding of (await MEASURES.get(name)?.()) ?? []) console.log(line(finding));
}
process.exit(0);
