import type { Schemas } from "../../api/client";

export type Proposal = Schemas["Proposal"];
export type Step = Schemas["ProposedStep"];
export type Decision = "accept" | "reject";

/** A step and those that go with it, oldest first: accepting brings what it builds on, rejecting what builds on it. */
export function stepsGoingWith(steps: readonly Step[], id: number, decision: Decision): Step[] {
  const ids = new Set([id]);
  if (decision === "accept") {
    for (const step of steps.toReversed()) if (ids.has(step.id)) for (const earlier of step.dependsOn) ids.add(earlier);
  } else {
    for (const step of steps) if (step.dependsOn.some((earlier) => ids.has(earlier))) ids.add(step.id);
  }
  return steps.filter((step) => ids.has(step.id));
}

export const changedBy = (steps: readonly Step[]): string[] => [...new Set(steps.flatMap((step) => step.changedIds))];
