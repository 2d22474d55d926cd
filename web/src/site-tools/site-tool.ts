import type { View } from "./view";

export type Arguments = Record<string, unknown>;

export type Parameter = { description: string } & (
  | { type: "string"; maxLength: number; enum?: readonly string[] }
  | { type: "integer"; minimum: number; maximum: number }
  | { type: "boolean" }
  | { type: "object" }
  | { type: "array"; maxItems: number; items: { type: "string" | "object" } }
);

export interface SiteTool {
  name: string;
  title: string;
  description: string;
  parameters: Record<string, Parameter>;
  required?: string[];
  /** Absent on tools that only read. */
  effect?: "edits" | "undoes";
  /** Runs with checked arguments, against the view that was open when the call arrived. */
  run(input: Arguments, view: View): Promise<object>;
}

/** A failure that the agent can act on. */
export class SiteToolError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly details: object = {},
  ) {
    super(message);
  }
}

export function viewChanged(): SiteToolError {
  return new SiteToolError("view-changed", "The person has gone to another page. Call lolly_read_context to see where they are.");
}
