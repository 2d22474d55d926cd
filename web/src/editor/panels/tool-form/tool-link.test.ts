/// <reference types="node" />
import { deflateRawSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import type { InputValues, ToolInput } from "./tool-input";
import { inputsFromLink, toolLink } from "./tool-link";

const INPUTS: ToolInput[] = [
  { id: "title", type: "text", urlKey: "t", default: "Untitled" },
  { id: "seats", type: "number", label: "Seats" },
  { id: "framed", type: "boolean", default: true },
  { id: "ink", type: "color" },
  { id: "logo", type: "asset" },
  { id: "offset", type: "vector", fields: [{ id: "x" }, { id: "y" }], default: { x: 0, y: 0 } },
  { id: "sales", type: "table" },
  { id: "talks", type: "blocks", fields: [{ id: "name" }, { id: "minutes", type: "number" }] },
  { id: "photo", type: "file" },
];

async function throughLink(values: InputValues) {
  const link = new URL(await toolLink("ticket", INPUTS, values), "http://localhost");
  return { link, read: await inputsFromLink(INPUTS, link.search) };
}

describe("tool links", () => {
  it("carry every type of input, separators included", async () => {
    const values = {
      title: "Fish & chips, 100% ~ 🐟",
      seats: 2.5,
      framed: false,
      ink: "#102030",
      logo: "catalog/fil_1",
      offset: { x: -4, y: 8 },
      sales: { columns: ["Region, city", "%2C"], rows: [["North~South", ""]] },
      talks: [{ name: "a,b~c", minutes: 20 }],
    };
    expect((await throughLink(values)).read).toEqual(values);
  });

  it("leave out defaults, files and uploads", async () => {
    const { link } = await throughLink({
      title: "Untitled",
      photo: "data:image/png;base64,AA==",
      logo: "data:image/png;base64,AA==",
      ink: "{color.semantic.text}",
    });
    expect([...link.searchParams]).toEqual([["ink", "{color.semantic.text}"]]);
  });

  it("read the short forms that people write by hand", async () => {
    expect(await inputsFromLink(INPUTS, "?title=Hello&ink=f80&offset.y=3&talks=Opening,10~Close,5&sales=A,B~1")).toEqual({
      title: "Hello",
      ink: "#f80",
      offset: { x: 0, y: 3 },
      talks: [
        { name: "Opening", minutes: 10 },
        { name: "Close", minutes: 5 },
      ],
      sales: { columns: ["A", "B"], rows: [["1", ""]] },
    });
  });

  it("pack a long query", async () => {
    const title = "All work and no play. ".repeat(200);
    const { link, read } = await throughLink({ title });
    expect([...link.searchParams.keys()]).toEqual(["z"]);
    expect(read).toEqual({ title });
  });

  it.each([
    ["?seats=many", "Seats, which needs a number"],
    ["?talks=[{", "cut off"],
    ["?z=1AAAA", "cut off"],
    ["?z=2AAAA", "format"],
    [`?z=1${deflateRawSync(`t=${"a".repeat(300_000)}`).toString("base64url")}`, "more than"],
  ])("say what is wrong with link %#", async (search, message) => {
    await expect(inputsFromLink(INPUTS, search)).rejects.toThrow(message);
  });
});
