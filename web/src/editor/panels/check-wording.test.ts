import { expect, test } from "vitest";
import { LayerTree } from "../room";
import { adviceOn, titleOf } from "./check-wording";

test("another layer is called by its name, not its id", () => {
  const layers = LayerTree.EMPTY.with({ layers: [{ row: { id: "box-1", name: "Price $& tag" }, orderKey: "a" }] });
  const message = 'nobody can see this text: "box-1" covers it';
  expect(adviceOn({ code: "hidden-text", layerId: "words", otherLayerId: "box-1", message }, layers)).toBe(
    "“Price $& tag” covers it.",
  );
});

test("a lost picture says how to repair it, and an empty one where to choose it", () => {
  const advice = (message: string) => adviceOn({ code: "missing-image", layerId: "photo", message }, LayerTree.EMPTY);
  expect(advice("the picture's file is missing or damaged; place the same picture again to repair it")).toContain(
    "same picture again",
  );
  expect(advice("the layer has no picture; set image to a data URI or an asset id")).toBe(
    "Choose a picture for it in the Design tab.",
  );
});

test("a broken house rule is titled by its label, whatever that holds", () => {
  const message = 'house rule "Say \\"no\\": serifs": the text is in the font "display"; use "sans"';
  const warning = { code: "house-rule", layerId: "words", ruleId: "fonts", message } as const;
  expect(titleOf(warning, LayerTree.EMPTY)).toBe('House rule: Say "no": serifs');
  expect(adviceOn(warning, LayerTree.EMPTY)).toBe("The text is in the font “display”. Use “sans”.");
});

test("an unknown token is named, without the list of the known ones", () => {
  const message = 'the fill names an unknown colour token "color.teal"; use one of "color.ink", "color.mint"';
  expect(adviceOn({ code: "unknown-token", layerId: "card", message }, LayerTree.EMPTY)).toBe(
    "The fill is linked to “color.teal”, which this project does not have. Choose another colour.",
  );
});

test("a container that is too small says what it needs", () => {
  const warning = { code: "layout-overflow", layerId: "row", message: "", neededWidth: 900, neededHeight: 240 } as const;
  expect(adviceOn(warning, LayerTree.EMPTY)).toBe(
    "Its items need a width of 900 and a height of 240. Make it larger, or let it hug them.",
  );
});
