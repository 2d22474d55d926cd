/** A transform as a bitmap's `setTransform` takes it. Plain numbers cost far less than a `DOMMatrix`. */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
const STEP = /(\w+)\(([^)]*)\)/g;

/** `inner` first, then `outer`. */
export function multiplied(outer: Matrix, inner: Matrix): Matrix {
  return [
    outer[0] * inner[0] + outer[2] * inner[1],
    outer[1] * inner[0] + outer[3] * inner[1],
    outer[0] * inner[2] + outer[2] * inner[3],
    outer[1] * inner[2] + outer[3] * inner[3],
    outer[0] * inner[4] + outer[2] * inner[5] + outer[4],
    outer[1] * inner[4] + outer[3] * inner[5] + outer[5],
  ];
}

export const scaleOf = (matrix: Matrix): number => Math.hypot(matrix[0], matrix[1]);

function stepOf(name: string | undefined, [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0]: number[]): Matrix {
  if (name === "translate") return [1, 0, 0, 1, a, b];
  if (name === "scale") return [a, 0, 0, b, 0, 0];
  if (name !== "rotate") return [a, b, c, d, e, f];
  const [cos, sin] = [Math.cos((a * Math.PI) / 180), Math.sin((a * Math.PI) / 180)];
  return [cos, sin, -sin, cos, b - cos * b + sin * c, c - sin * b - cos * c];
}

/** The value of a `transform` attribute, in the forms that the server and `placement` write. */
export function matrixOf(transform = ""): Matrix {
  let matrix = IDENTITY;
  for (let step = STEP.exec(transform); step; step = STEP.exec(transform))
    matrix = multiplied(matrix, stepOf(step[1], step[2]?.split(" ").map(Number) ?? []));
  return matrix;
}

export const domMatrixOf = (transform?: string): DOMMatrix => new DOMMatrix([...matrixOf(transform)]);
