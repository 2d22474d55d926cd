import { expect, test } from "vitest";
import { matrixOf } from "./matrix";

test.each([
  ["", [1, 0, 0, 1, 0, 0]],
  ["translate(10 20) scale(2 3)", [2, 0, 0, 3, 10, 20]],
  ["translate(100 0) rotate(90 10 20)", [0, 1, -1, 0, 130, 10]],
  ["scale(2 2) matrix(1 2 3 4 5 6)", [2, 4, 6, 8, 10, 12]],
])("the transform %j", (transform, matrix) => {
  expect(matrixOf(transform)).toEqual(matrix.map((value) => expect.closeTo(value)));
});
