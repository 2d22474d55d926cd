import { expect, it } from "vitest";
import { bounded } from "./bounded";

it("leaves a small result as it is", () => {
  const result = { total: 1, items: [{ id: "a", size: 3, tags: [], rights: null }] };
  expect(bounded(result)).toEqual(result);
});

it("replaces file content", () => {
  expect(bounded({ photo: "data:image/png;base64,AAAA", local: ["blob:abc"] })).toEqual({
    photo: "[file on device]",
    local: ["[file on device]"],
  });
});

it("cuts and marks long strings and long lists", () => {
  expect(bounded({ text: "a".repeat(5000) })).toEqual({ truncated: true, text: "a".repeat(4000) });
  expect(bounded({ list: Array(150).fill(1) })).toEqual({ truncated: true, list: Array(100).fill(1) });
});

it("stops at ten levels", () => {
  const deep = Array.from({ length: 30 }).reduce<object>((inner) => ({ inner }), {});
  expect(JSON.stringify(bounded(deep)).match(/inner/g)).toHaveLength(10);
});

it("stops near 60,000 characters", () => {
  const result = bounded({ items: Array(100).fill({ description: "a".repeat(3000) }) });
  expect(result).toMatchObject({ truncated: true });
  expect(JSON.stringify(result).length).toBeLessThan(60_100);
});
