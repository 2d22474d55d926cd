/** Opening documents in a fresh process: how long it takes, and what each one holds. */

import { Easel, layerPatches } from "../easel.ts";
import { type Finding, median, residentMiB, sleep, timed } from "../measure.ts";
import { startTldraw } from "../peers/tldraw.ts";
import type { System } from "../system.ts";
import { deck, edit } from "../workload.ts";

const DOCUMENTS = 32;
const SETTLE_MS = 2000;

async function cold(system: System) {
  const names = [];
  for (let index = 0; index < DOCUMENTS; index++) names.push(await system.create(deck(2000)));
  await system.restart();
  await sleep(SETTLE_MS);
  const idle = residentMiB(system.server.pid);
  const times = [];
  for (const name of names) times.push(await timed(() => system.watch(name)));
  await sleep(SETTLE_MS);
  const perDocument = (residentMiB(system.server.pid) - idle) / DOCUMENTS;
  await system.server.kill();
  return { open: median(times), idle, perDocument };
}

export async function opening(): Promise<Finding[]> {
  const [easel, tldraw] = [await cold(await Easel.start()), await cold(await startTldraw())];
  const against = (figure: keyof typeof easel) => ({ easel: easel[figure], baseline: { name: "tldraw", value: tldraw[figure] } });
  return [
    { measure: "Cold open of 2,000 layers", unit: "ms", ...against("open"), target: { atMost: 0.5 } },
    { measure: "Memory, idle", unit: "MiB", ...against("idle"), target: { atMost: 1 / 3 } },
    { measure: "Memory per open document", unit: "MiB", ...against("perDocument"), target: { atMost: 1 } },
  ];
}

export async function history(): Promise<Finding[]> {
  const [easel, rows] = [await Easel.start(), deck(2000)];
  const withSteps = async (steps: number) => {
    const id = await easel.create(rows);
    const call = easel.tools(id, 20);
    let sent = 0;
    const write = async () => {
      while (sent < steps) await call("edit_layers", layerPatches(edit(rows, sent++)));
    };
    await Promise.all(Array.from({ length: 20 }, write));
    return { id, times: [] as number[] };
  };
  const [warmUp, short, long] = [await withSteps(0), await withSteps(100), await withSteps(100_000)];
  for (let round = 0; round < 15; round++) {
    await easel.restart();
    await easel.watch(warmUp.id);
    for (const { id, times } of round % 2 ? [short, long] : [long, short]) times.push(await timed(() => easel.watch(id)));
  }
  await easel.server.kill();
  const baseline = { name: "100 steps", value: median(short.times) };
  return [{ measure: "Opening after 100,000 steps", unit: "ms", easel: median(long.times), baseline, target: { atMost: 1.5 } }];
}
