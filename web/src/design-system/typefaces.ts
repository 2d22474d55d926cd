import type { Schemas } from "../api/client";

export type DrawnFamilies = Schemas["DrawnFamilies"];

const WEIGHT_NAMES = ["Thin", "Extra light", "Light", "Regular", "Medium", "Semibold", "Bold", "Extra bold", "Black"];

export const WEIGHTS = WEIGHT_NAMES.map((name, index) => ({ id: `${index + 1}00`, label: `${index + 1}00 ${name}` }));

/** Thin fonts often state 250 as their weight, and extra light ones 275. */
export const weightName = (weight: number) => WEIGHT_NAMES[weight === 250 ? 0 : Math.floor(weight / 100) - 1] ?? `${weight}`;

const isRole = (font: string): font is keyof DrawnFamilies => ["sans", "display", "mono"].includes(font);

/** The family behind `sans`, `display` or `mono`. Any other name is a family already. */
export const familyOf = (font: string, families: DrawnFamilies) => (isRole(font) ? families[font] : font);

/** For a page that has the project's `fonts.css`. */
export function cssFamily(font: string, families: DrawnFamilies): string {
  return `"${CSS.escape(familyOf(font, families))}", easel-${isRole(font) ? font : "sans"}`;
}
