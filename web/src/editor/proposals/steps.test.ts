import { expect, test } from "vitest";
import { type Decision, stepsGoingWith } from "./steps";

const step = (id: number, ...dependsOn: number[]) => ({ id, dependsOn, label: "", at: "", changedIds: [], overtaken: [] });
const STEPS = [step(1), step(2), step(3, 1), step(5, 3), step(6, 2, 1)];
const going = (id: number, decision: Decision) => stepsGoingWith(STEPS, id, decision).map((each) => each.id);

test("accepting brings all that a step builds on, however far back", () => {
  expect([going(1, "accept"), going(5, "accept"), going(6, "accept")]).toEqual([[1], [1, 3, 5], [1, 2, 6]]);
});

test("rejecting takes all that builds on a step", () => {
  expect([going(1, "reject"), going(2, "reject"), going(5, "reject")]).toEqual([[1, 3, 5, 6], [2, 6], [5]]);
});
