import { expect, it } from "vitest";
import { aliasOf, withColor } from "./set-color";

const color = ($value: string) => ({ $type: "color", $value });

it("changes a token of a plain file, and keeps what else is said of it", () => {
  const tokens = { color: { ink: { ...color("#000"), $description: "Body text" } } };
  expect(withColor(tokens, null, "color.ink", "#123")).toEqual({
    color: { ink: { ...color("#123"), $description: "Body text" } },
  });
  expect(tokens.color.ink.$value).toBe("#000");
});

it("changes only the set that decides in the chosen theme", () => {
  const $themes = [
    { name: "day", selectedTokenSets: { light: "enabled", base: "source" } },
    { name: "night", selectedTokenSets: { dark: "enabled", base: "source" } },
  ];
  const tokens = {
    $themes,
    light: { ink: color("#111") },
    dark: { ink: color("#eee") },
    base: { ink: color("#000"), sea: color("#00f") },
  };
  expect(withColor(tokens, "night", "ink", "#123")).toEqual({ ...tokens, dark: { ink: color("#123") } });
  expect(withColor(tokens, "night", "sea", "#123")).toEqual({ ...tokens, base: { ink: color("#000"), sea: color("#123") } });
});

it("adds a role that the file left out", () => {
  expect(withColor({ sea: color("#00f") }, null, "color.semantic.text", "#123")).toEqual({
    sea: color("#00f"),
    color: { semantic: { text: color("#123") } },
  });
});

it("keeps the spelling of an older file", () => {
  expect(withColor({ ink: { type: "color", value: "#000" } }, null, "ink", "#123")).toEqual({
    ink: { type: "color", value: "#123" },
  });
});

it("finds the alias that the chosen theme gives a role", () => {
  const $themes = ["day", "night"].map((name) => ({ name, selectedTokenSets: { base: "source", [name]: "enabled" } }));
  const tokens = { $themes, base: { ink: color("{sea}") }, day: {}, night: { ink: color("#eee") } };
  expect(["day", "night"].map((theme) => aliasOf(tokens, theme, "ink"))).toEqual(["sea", undefined]);
});
