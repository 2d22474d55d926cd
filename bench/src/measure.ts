/** Clocks, statistics and process counters. Linux only. */

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

export { sleep };
export const now = (): number => performance.now();

export function percentile(samples: readonly number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(share * samples.length) - 1)] ?? Number.NaN;
}

export const median = (samples: readonly number[]): number => percentile(samples, 0.5);

export async function timed(work: () => unknown): Promise<number> {
  const start = now();
  await work();
  return now() - start;
}

/** The median time of each piece of work. They take turns, so that the machine's moods fall on all alike. */
export async function mediansInTurn(rounds: number, gapMs: number, works: (() => unknown)[]): Promise<number[]> {
  const samples = works.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, work] of works.entries()) {
      if (gapMs) await sleep(gapMs);
      samples[index]?.push(await timed(work));
    }
  }
  return samples.map(median);
}

/** User and system time of all its threads. */
export function cpuMicros(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ") ?? [];
  const MICROS_PER_TICK = 10_000;
  return (Number(fields[11]) + Number(fields[12])) * MICROS_PER_TICK;
}

export function residentMiB(pid: number): number {
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

export async function until(what: string, isDone: () => boolean | Promise<boolean>): Promise<void> {
  for (const deadline = now() + 60_000; !(await isDone()); await sleep(2)) {
    if (now() > deadline) throw new Error(`timed out waiting for ${what}`);
  }
}

/** One line of the report. Without a baseline it is a plain figure. */
export type Finding = {
  measure: string;
  unit: string;
  easel: number;
  baseline?: { name: string; value: number };
  target?: { atLeast: number } | { atMost: number };
};
