/** A tool's inputs as the query of a `/t/:toolId` link, and back. */

import { asList, asRecord, asTable, type InputValue, type InputValues, type ToolInput } from "./tool-input";

/** Queries longer than this are deflated into one `z` parameter. */
const PACK_ABOVE = 1500;
const PACK_VERSION = "1";
const MAX_PACKED = 64 * 1024;
const MAX_UNPACKED = 256 * 1024;
const BARE_HEX = /^([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})$/i;

export class ToolLinkError extends Error {}

/** The path and query that open the tool with these values. Defaults, files and uploads are left out. */
export async function toolLink(toolId: string, inputs: ToolInput[], values: InputValues): Promise<string> {
  const query = new URLSearchParams(inputs.flatMap((input) => parameters(input, values[input.id]))).toString();
  const path = `/t/${encodeURIComponent(toolId)}`;
  if (query === "") return path;
  if (query.length <= PACK_ABOVE) return `${path}?${query}`;
  const packed = await pack(query);
  if (query.length > MAX_UNPACKED || packed.length > MAX_PACKED) throw new ToolLinkError("These inputs are too long for a link.");
  return `${path}?z=${packed}`;
}

/** The values that a link's query sets. Throws `ToolLinkError` when a part of it cannot be read. */
export async function inputsFromLink(inputs: ToolInput[], search: string): Promise<InputValues> {
  const given = new URLSearchParams(search);
  const packed = given.get("z");
  const query = packed === null ? given : new URLSearchParams(await unpack(packed));
  const entries = inputs.map((input) => [input.id, readInput(input, query)] as const);
  return Object.fromEntries(entries.flatMap(([id, value]) => (value === undefined ? [] : [[id, value]])));
}

function parameters(input: ToolInput, value: InputValue | undefined): [string, string][] {
  if (value === undefined || input.type === "file" || JSON.stringify(value) === JSON.stringify(input.default)) return [];
  const key = input.urlKey ?? input.id;
  switch (input.type) {
    case "boolean":
      return [[key, value ? "1" : "0"]];
    case "color":
      return [[key, String(typeof value === "string" ? value : asRecord(value).ref).replace(/^#/, "")]];
    case "asset": {
      const id = typeof value === "string" ? value : (asRecord(value).id ?? "");
      return typeof id === "string" && !/^(data|blob):/.test(id) ? [[key, id]] : [];
    }
    case "vector":
      return Object.entries(asRecord(value)).map(([field, number]) => [`${key}.${field}`, String(number)]);
    case "table": {
      const { columns, rows } = asTable(value);
      return [[key, [columns, ...rows].map((cells) => cells.map(escapeCell).join(",")).join("~")]];
    }
    case "blocks":
      return [[key, JSON.stringify(asList(value))]];
    default:
      return [[key, String(value)]];
  }
}

function readInput(input: ToolInput, query: URLSearchParams): InputValue | undefined {
  const find = (suffix = "") => query.get(`${input.urlKey ?? input.id}${suffix}`) ?? query.get(`${input.id}${suffix}`);
  if (input.type === "vector") {
    const given = (input.fields ?? []).flatMap((field) => {
      const text = find(`.${field.id}`);
      return text === null ? [] : [[field.id, readNumber(field, text)]];
    });
    return given.length === 0 ? undefined : { ...asRecord(input.default), ...Object.fromEntries(given) };
  }
  const text = find();
  return text === null || input.type === "file" ? undefined : readValue(input, text);
}

function readValue(input: ToolInput, text: string): InputValue {
  switch (input.type) {
    case "number":
      return readNumber(input, text);
    case "boolean":
      return text === "1" || text === "true";
    case "color":
      return BARE_HEX.test(text) ? `#${text}` : text;
    case "asset":
      return text === "" ? null : text;
    case "table": {
      const [columns = [], ...rows] = splitCells(text);
      return { columns, rows: rows.map((cells) => columns.map((_, index) => cells[index] ?? "")) };
    }
    case "blocks":
      return text.startsWith("[") ? readJson(input, text) : splitCells(text).map((cells) => readBlock(input.fields ?? [], cells));
    default:
      return text;
  }
}

function readBlock(fields: ToolInput[], cells: string[]): InputValues {
  return Object.fromEntries(
    fields.slice(0, cells.length).map((field, index) => [field.id, readValue(field, cells[index] ?? "")]),
  );
}

function readNumber(input: ToolInput, text: string): number {
  const number = Number(text);
  if (text.trim() === "" || !Number.isFinite(number))
    throw new ToolLinkError(`The link gives “${text}” for ${input.label ?? input.id}, which needs a number.`);
  return number;
}

function readJson(input: ToolInput, text: string): InputValue {
  try {
    return JSON.parse(text);
  } catch {
    throw new ToolLinkError(`The link’s value for ${input.label ?? input.id} is cut off or damaged.`);
  }
}

function escapeCell(cell: string): string {
  return cell.replace(/[%,~]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
}

function splitCells(text: string): string[][] {
  if (text === "") return [];
  return text.split("~").map((row) => row.split(",").map((cell) => cell.replace(/%(25|2C|7E)/gi, decodeURIComponent)));
}

async function pack(query: string): Promise<string> {
  const deflated = new Blob([query]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return PACK_VERSION + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(packed: string): Promise<string> {
  const tooLong = new ToolLinkError("This link carries more than a tool’s inputs can hold.");
  if (packed.length > MAX_PACKED) throw tooLong;
  if (!packed.startsWith(PACK_VERSION)) throw new ToolLinkError("This link is packed in a format that Easel does not know.");
  let size = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_UNPACKED) throw tooLong;
      output.enqueue(chunk);
    },
  });
  try {
    const bytes = Uint8Array.from(atob(packed.slice(1).replaceAll("-", "+").replaceAll("_", "/")), (character) =>
      character.charCodeAt(0),
    );
    return await new Response(
      new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate-raw")).pipeThrough(bounded),
    ).text();
  } catch {
    throw size > MAX_UNPACKED ? tooLong : new ToolLinkError("This link is cut off or damaged.");
  }
}
