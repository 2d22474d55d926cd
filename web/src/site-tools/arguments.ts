/** The browser does not check a call against its schema, so the page does. */

import { type Arguments, type Parameter, type SiteTool, SiteToolError } from "./site-tool";

const MAX_INPUT_CHARACTERS = 256_000;
const MAX_STRING = 256;
const DEFAULT_LIMIT = 30;

export function text(description: string, maxLength = MAX_STRING): Parameter {
  return { type: "string", description, maxLength };
}

/** One of the server's string arguments, with a site tool's bound on its length unless it has its own. */
export function narrowed(declared: { type: "string"; description: string }, maxLength = MAX_STRING): Parameter {
  return { maxLength, ...declared };
}

export function list(description: string, items: "string" | "object"): Parameter {
  return { type: "array", description, maxItems: 100, items: { type: items } };
}

export const PAGE: Record<string, Parameter> = {
  offset: {
    type: "integer",
    description: "How many results to skip; use the last reply's nextOffset.",
    minimum: 0,
    maximum: 1_000_000,
  },
  limit: { type: "integer", description: "The most results to return.", minimum: 1, maximum: 100 },
};

export function paged<Item>(items: Item[], input: Arguments) {
  const offset = Number(input.offset ?? 0);
  const end = offset + Number(input.limit ?? DEFAULT_LIMIT);
  return { total: items.length, ...(end < items.length && { nextOffset: end }), items: items.slice(offset, end) };
}

/** True when every word of the query is somewhere in the texts. */
export function matchesQuery(query: unknown, texts: unknown[]): boolean {
  const searched = texts.join(" ").toLowerCase();
  const words = typeof query === "string" ? query.toLowerCase().split(/\s+/) : [];
  return words.every((word) => searched.includes(word));
}

export function inputSchema({ parameters, required = [] }: SiteTool) {
  return { type: "object", properties: parameters, required, additionalProperties: false };
}

/** Returns the arguments without the ones that mean "absent": null, "" and []. */
export function checkedArguments(tool: SiteTool, input: unknown): Arguments {
  const given = input ?? {};
  if (!isObject(given)) throw invalid("", "the arguments must be an object");
  if (JSON.stringify(given).length > MAX_INPUT_CHARACTERS) {
    throw new SiteToolError("too-large", `The arguments are over ${MAX_INPUT_CHARACTERS} characters. Send less in one call.`);
  }
  const checked: Arguments = {};
  for (const [name, raw] of Object.entries(given)) {
    const parameter = Object.hasOwn(tool.parameters, name) ? tool.parameters[name] : undefined;
    if (!parameter)
      throw invalid(`/${name}`, `unknown argument; this tool takes ${Object.keys(tool.parameters).join(", ") || "none"}`);
    const value = parameter.type !== "string" && typeof raw === "string" ? fromJsonText(raw) : raw;
    if (value === null || value === "" || (Array.isArray(value) && value.length === 0)) continue;
    const expected = unmetExpectation(parameter, value);
    if (expected) throw invalid(`/${name}`, `expected ${expected}`);
    checked[name] = value;
  }
  const missing = tool.required?.find((name) => !(name in checked));
  if (missing) throw invalid(`/${missing}`, "this argument is required");
  return checked;
}

function unmetExpectation(parameter: Parameter, value: unknown): string | false {
  switch (parameter.type) {
    case "string":
      if (parameter.enum) return !parameter.enum.some((option) => option === value) && `one of ${parameter.enum.join(", ")}`;
      return !isText(value, parameter.maxLength) && `a string of at most ${parameter.maxLength} characters`;
    case "integer": {
      const { minimum, maximum } = parameter;
      return (
        !(Number.isInteger(value) && Number(value) >= minimum && Number(value) <= maximum) &&
        `an integer from ${minimum} to ${maximum}`
      );
    }
    case "boolean":
      return typeof value !== "boolean" && "true or false";
    case "object":
      return !isObject(value) && "an object";
    case "array": {
      const isItem = (item: unknown) => (parameter.items.type === "string" ? isText(item, MAX_STRING) : isObject(item));
      const fits = Array.isArray(value) && value.length <= parameter.maxItems && value.every(isItem);
      return !fits && `an array of at most ${parameter.maxItems} ${parameter.items.type}s`;
    }
  }
}

/** Some clients send arrays, numbers and booleans as JSON in a string. */
function fromJsonText(raw: string): unknown {
  try {
    return JSON.parse(raw);
  } catch {
    return raw;
  }
}

function isText(value: unknown, maxLength: number): boolean {
  return typeof value === "string" && value.length >= 1 && value.length <= maxLength;
}

function isObject(value: unknown): value is Arguments {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function invalid(pointer: string, problem: string): SiteToolError {
  return new SiteToolError("invalid-arguments", `${pointer || "/"}: ${problem}.`, { pointer });
}
