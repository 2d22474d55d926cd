import { expect, test } from "vitest";
import type { Row } from "../../generated/fields";
import { cropOf, croppingOf, withPictureMoved, withPictureScaled, withWindowPulled } from "./crop";

const SIZE = { w: 800, h: 400 };
const SQUARE: Row = { id: "p", w: 200, h: 200, fit: "cover" };
const COVERED = croppingOf(SQUARE, SIZE);

test.each<[Partial<Row>, number[]]>([
  [{}, [0.25, 0, 0.5, 1]],
  [{ imgpos: "right top" }, [0.5, 0, 0.5, 1]],
  [{ imgpos: "right top", flipH: true }, [0.5, 0, 0.5, 1]],
  [{ fit: "contain" }, [0, 0, 1, 1]],
  [{ fit: "fill", stroke: "#000000", strokeW: 10 }, [0, 0, 1, 1]],
  [{ crop: { x: 0.1, y: 0.5, w: 0.25, h: 0.5 }, flipV: true }, [0.1, 0.5, 0.25, 0.5]],
])("the crop of what %o shows is %o", (fields, expected) => {
  const row = { ...SQUARE, ...fields };
  expect(Object.values(cropOf(croppingOf(row, SIZE), row))).toEqual(expected);
});

test("the window never leaves the picture", () => {
  expect(withPictureMoved(COVERED, { x: 500, y: 30 }).picture).toEqual({ x: 0, y: 0, w: 400, h: 200 });
  expect(withWindowPulled(COVERED, { x: -1, y: 1 }, { x: -500, y: -50 }, false).window).toEqual({
    x: -100,
    y: 0,
    w: 300,
    h: 150,
  });
  expect(withWindowPulled(COVERED, { x: 1, y: 1 }, { x: 80, y: 0 }, true).window).toEqual(COVERED.window);
  expect(withPictureScaled(COVERED, { x: 1, y: 1 }, { x: -300, y: -300 }).picture).toEqual(COVERED.picture);
  expect(withPictureScaled(COVERED, { x: -1, y: -1 }, { x: -400, y: -200 }).picture).toEqual({
    x: -500,
    y: -200,
    w: 800,
    h: 400,
  });
});
