/** Reads and writes the `grad` field, `kind[.space[.hue]]_angle_colour-position_…`, for the gradient controls. */

export type GradientKind = "lin" | "rad" | "con";

export interface GradientStop {
  /** A CSS colour: `#hex` or a name. */
  color: string;
  position: number;
}

export interface Gradient {
  kind: GradientKind;
  /** The colour space and hue method, kept as written. */
  interpolation: string[];
  angle: number;
  stops: GradientStop[];
}

export const MIN_STOPS = 2;
export const MAX_STOPS = 12;

const HEX = /^#?([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})$/i;
const ANGLE = /^-?\d+(\.\d+)?$/;

export function parseGradient(notation: string): Gradient | null {
  const [head = "", ...parts] = notation.split("_");
  const [kind, ...interpolation] = head.split(".");
  if (kind !== "lin" && kind !== "rad" && kind !== "con") return null;

  // Six digits alone are a colour such as 000000, not an angle.
  const [first = ""] = parts;
  const hasAngle = ANGLE.test(first) && parts.length > MIN_STOPS && !/^\d{6}(\d{2})?$/.test(first);
  const written = hasAngle ? parts.slice(1) : parts;
  if (written.length < MIN_STOPS) return null;

  const stops = written.map((stop, index) => {
    const [color = "", position] = stop.split("-");
    return {
      color: HEX.test(color) ? `#${color.replace("#", "")}` : color,
      position: position ? Number(position) : (100 * index) / (written.length - 1),
    };
  });
  return { kind, interpolation, angle: hasAngle ? Number(first) : kind === "lin" ? 180 : 0, stops };
}

export function formatGradient({ kind, interpolation, angle, stops }: Gradient): string {
  const written = sorted(stops).map(({ color, position }) => `${color.replace("#", "").toLowerCase()}-${Math.round(position)}`);
  return [[kind, ...interpolation].join("."), Math.round(angle), ...written].join("_");
}

/** Adds a stop in the middle of the widest gap, in the colour of the stop before it. */
export function withAddedStop(gradient: Gradient): Gradient {
  const stops = sorted(gradient.stops);
  const gaps = stops.slice(1).map((stop, index) => ({ from: stops[index] ?? stop, to: stop.position }));
  const widest = gaps.reduce((best, gap) => (gap.to - gap.from.position > best.to - best.from.position ? gap : best));
  const added = { color: widest.from.color, position: (widest.from.position + widest.to) / 2 };
  return { ...gradient, stops: sorted([...stops, added]) };
}

/** The stops from left to right, as a CSS image. */
export function gradientStrip({ stops }: Gradient): string {
  const written = sorted(stops).map(({ color, position }) => `${color} ${position}%`);
  return `linear-gradient(to right in oklab, ${written.join(", ")})`;
}

function sorted(stops: GradientStop[]): GradientStop[] {
  return [...stops].sort((a, b) => a.position - b.position);
}
