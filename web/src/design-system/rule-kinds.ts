/** The kinds of house rule, and each rule in words. */

import type { Brief, HouseRule } from "./design-system";

export interface RuleParameters {
  target?: string;
  weights?: (string | number)[];
  fonts?: string[];
  align?: string;
  exemptRoles?: string[];
  allow?: string[];
  min?: number;
  margin?: number;
  role?: string;
  name?: string;
  assets?: string[];
}

interface Kind {
  id: string;
  label: string;
  description: string;
  /** What a new rule starts with. */
  parameters: RuleParameters;
}

export const KINDS: Kind[] = [
  { id: "advice", label: "Guidance", description: "Words that agents read. It is not checked", parameters: {} },
  { id: "color-palette", label: "Palette only", description: "No colours but the design system’s", parameters: {} },
  { id: "text-font", label: "Allowed fonts", description: "No fonts but these", parameters: { fonts: ["sans", "display"] } },
  {
    id: "text-weight",
    label: "Allowed weights",
    description: "Text styles take the nearest of these",
    parameters: { weights: ["400", "700"] },
  },
  { id: "text-size", label: "Smallest text size", description: "As drawn, after any shrinking to fit", parameters: { min: 14 } },
  { id: "text-align", label: "Alignment", description: "Text styles are aligned this way too", parameters: { align: "left" } },
  { id: "safe-margin", label: "Safe margins", description: "Content keeps clear of the edges", parameters: { margin: 32 } },
  {
    id: "required-layer",
    label: "Required layer",
    description: "Such as the logo, on every artboard",
    parameters: { name: "Logo" },
  },
];

export const TARGETS = [
  { id: "all", label: "All text" },
  { id: "headline", label: "Headlines" },
  { id: "body", label: "All text but headlines" },
];

export const ALIGNMENTS = [
  { id: "left", label: "Aligned left" },
  { id: "center", label: "Centred" },
  { id: "right", label: "Aligned right" },
  { id: "justify", label: "Justified" },
];

/** A stored rule may have any parameters, so a list may be none. */
export const listOf = (list: unknown): string[] => (Array.isArray(list) ? list.map(String) : []);

function joined(list: unknown, type: "conjunction" | "disjunction"): string {
  return new Intl.ListFormat("en-GB", { type }).format(listOf(list));
}

/** What is checked, as a sentence. Nothing for guidance, or for a rule that cannot be checked. */
export function demandOf({ kind, parameters }: HouseRule, brief: Brief): string | undefined {
  const { target = "all", weights, fonts, align, exemptRoles, allow, min, margin, role, name, assets } = parameters;
  const texts = TARGETS.find(({ id }) => id === target)?.label ?? `Text in the ${target} style`;
  const except = listOf(exemptRoles).length > 0 ? `, except ${joined(exemptRoles, "conjunction")}` : "";
  const alignment = ALIGNMENTS.find(({ id }) => id === align)?.label.toLowerCase();
  if (kind === "color-palette") return `Only ${joined(["the design system’s colours", ...listOf(allow)], "conjunction")}.`;
  if (kind === "text-font" && fonts) return `${texts} in ${joined(fonts, "disjunction")}.`;
  if (kind === "text-weight" && weights) return `${texts} in the weight ${joined(weights, "disjunction")}.`;
  if (kind === "text-size" && min) return `No text under ${min} px${except}.`;
  if (kind === "text-align" && alignment) return `All text ${alignment}${except}.`;
  if (kind === "safe-margin" && margin) return `Content stays ${margin} px from each edge${except}.`;
  if (kind !== "required-layer") return undefined;
  const pictures = brief.assets.filter(({ id }) => listOf(assets).includes(id)).map(({ name }) => `“${name}”`);
  if (pictures.length > 0) return `Every artboard shows the brand asset ${joined(pictures, "disjunction")}.`;
  if (role) return `Every artboard shows a layer with the role “${role}”.`;
  return name && `Every artboard shows a layer named “${name}”.`;
}

export const isChecked = (kind: string): boolean => kind !== "advice" && KINDS.some(({ id }) => id === kind);
