import { expect, test } from "vitest";
import { textStyles } from "../brief";
import type { Row } from "../room";
import { changesBy, resetTextStyle, setEmphasis, setTextStyle } from "./editing";
import { ownStyleFields, styleIdFor } from "./linked-style";

const STYLE = { fontSize: 56, weight: "700", align: "left", valign: "top", pad: 0 } as const;
const TITLE: Row = { id: "a", kind: "text", text: "Hi", textStyle: "title", ...STYLE, inherited: { style: STYLE } };

test("a text departs in what it sets itself, also before the room has answered", () => {
  expect(ownStyleFields(TITLE)).toEqual([]);
  const changed = { ...TITLE, fontSize: 60, tracking: 2 };
  expect(ownStyleFields(changed)).toEqual(["fontSize", "tracking"]);
  expect(changesBy(resetTextStyle, changed)).toEqual({ fontSize: null, tracking: null });
});

test("another style leaves a text its own alignment, but not that of its old style", () => {
  const style = { ...STYLE, align: "right" } as const;
  expect(changesBy(setTextStyle("quote", style), TITLE)).toEqual({ $style: "quote" });
  expect(changesBy(setTextStyle("quote", style), { ...TITLE, align: "center" })).toEqual({ $style: "quote", align: "center" });
});

test("italics for all the words are the layer's", () => {
  expect(changesBy(setEmphasis("italic", true), { ...TITLE, text: "*Hi* you" })).toMatchObject({ italic: true, text: "Hi you" });
  expect(changesBy(setEmphasis("italic", false), { ...TITLE, italic: true })).toEqual({ italic: false });
});

test("a document's styles lie over the project's, sized for the artboard", () => {
  const brief = { type: { size: { width: 1280 }, styles: { title: { fontSize: 40, weight: "700" } } } };
  const inputs = {
    textStyles: { title: { weight: "400" }, big: { basedOn: "title", fontSize: 200 }, loop: { basedOn: "loop" } },
  };
  expect(textStyles({ brief, inputs }, 960)).toEqual({
    title: { fontSize: 30, weight: "400" },
    big: { fontSize: 100, weight: "400" },
    loop: {},
  });
});

test.each([
  ["Pull Quote é", "pull-quote-é"],
  ["Title", "title-2"],
  ["見出し", "見出し"],
  ["?", "style"],
])("a style called %s gets the id %s", (name, id) => expect(styleIdFor(name, ["title"])).toBe(id));
