const WEIGHT_NAMES = ["Thin", "Extra light", "Light", "Regular", "Medium", "Semibold", "Bold", "Extra bold", "Black"];

export const WEIGHTS = WEIGHT_NAMES.map((name, index) => ({ id: `${index + 1}00`, label: `${index + 1}00 ${name}` }));

const STAND_INS = new Map([
  ["sans", "var(--font)"],
  ["display", "serif"],
  ["mono", "var(--font-mono)"],
]);

/** The name under which a brand font is loaded for specimens. It has no quotes, and cannot replace the interface's font. */
export function specimenFamily(family: string): string {
  return `brand-${family.replace(/[^\p{L}\p{N}]/gu, "-")}`;
}

export function cssFamily(font: string): string {
  return STAND_INS.get(font) ?? `${specimenFamily(font)}, var(--font)`;
}
