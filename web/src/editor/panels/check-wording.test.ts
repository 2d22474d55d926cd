import { expect, test } from "vitest";
import { LayerTree } from "../session";
import { adviceOn } from "./check-wording";

test("another layer is called by its name, not its id", () => {
  const layers = LayerTree.EMPTY.with([{ row: { id: "box-1", name: "Price $& tag" }, orderKey: "a" }]);
  const message = 'nobody can see this text: "box-1" covers it';
  expect(adviceOn({ code: "hidden-text", layerId: "words", otherLayerId: "box-1", message }, layers)).toBe(
    "“Price $& tag” covers it.",
  );
});
