/** Rewords a warning for people. The server's own words are for agents, with layer ids and field names. */

import { messageOf } from "../../ui";
import { layerName } from "../commands";
import { adviceOnCells } from "../data/warnings";
import { isArtboard, type LayerTree, type Warning } from "../room";

const TITLES: Record<Warning["code"], string> = {
  "text-overflow": "Text does not fit",
  "layout-overflow": "Content does not fit",
  "outside-artboard": "Outside its artboard",
  "text-overlap": "Text overlaps text",
  "low-contrast": "Hard to read",
  "missing-glyph": "Character in no font",
  "broken-word": "Word broken in the middle",
  "hidden-text": "Text cannot be seen",
  "low-resolution": "Blurry picture",
  "missing-image": "Missing picture",
  "ambiguous-number": "Thousands or decimals?",
  "not-a-number": "Not a number",
  "chart-data": "Chart cannot show its data",
  "house-rule": "Breaks a house rule",
  "unknown-token": "Colour not in the design system",
  unsupported: "Kept, but not drawn",
};

/** A broken rule's label, as a JSON string, and what is wrong. */
const BROKEN_RULE = /^house rule ("(?:[^"\\]|\\.)*"): (.*)$/s;

export function titleOf({ code, layerId, message }: Warning, layers: LayerTree): string {
  const [, label] = (code === "house-rule" && BROKEN_RULE.exec(message)) || [];
  if (label) return `House rule: ${JSON.parse(label)}`;
  const row = layers.get(layerId);
  if (code === "text-overlap" && (row?.bindStart || row?.bindEnd)) return "Connector runs into something";
  if (code === "low-resolution" && row?.qr) return "Code too fine to scan";
  return TITLES[code];
}

/** Makes two sentences of "what is wrong; what to do". */
function sentences(message: string): string {
  const plain = message
    .replace(/ \(brand\/\w+\)/g, "")
    .replace(/"([^"]*)"/g, "“$1”")
    .replace(/\{([^}]*)\}/g, "$1");
  const [fault = "", ...remedy] = plain.split("; ");
  return `${messageOf(fault)}. ${messageOf(remedy.join("; "))}.`;
}

export function adviceOn(warning: Warning, layers: LayerTree): string {
  const { code, message, layerId, otherLayerId, neededWidth, neededHeight } = warning;
  if (code === "house-rule") return sentences(BROKEN_RULE.exec(message)?.[2] ?? message);
  if (code === "unknown-token") {
    const [, place, token] = /^(.*) names an unknown colour token (".*?");/s.exec(message) ?? [];
    if (place) return sentences(`${place} is linked to ${token}, which this project does not have; choose another colour`);
  }
  const ofCells = adviceOnCells(warning, layers.get(layerId));
  if (ofCells) return ofCells;
  const nameOf = (id = "") => {
    const row = layers.get(id);
    return row ? `“${layerName(row, layers)}”` : "another layer";
  };
  if (code === "text-overflow") {
    return neededHeight === undefined
      ? "Part of it is cut off. Make the box larger or the text smaller."
      : `It needs a height of ${neededHeight}. Make the box larger or the text smaller.`;
  }
  if (code === "layout-overflow") {
    const needs = [neededWidth && `a width of ${neededWidth}`, neededHeight && `a height of ${neededHeight}`].filter(Boolean);
    const remedy = isArtboard(layers.get(layerId)) ? "Make them fewer or smaller." : "Make it larger, or let it hug them.";
    return `Its items need ${needs.join(" and ")}. ${remedy}`;
  }
  if (code === "outside-artboard") return `Some or all of it lies outside ${nameOf(layers.artboardOf(layerId)?.id)}.`;
  if (code === "broken-word")
    return `${message.split(" is too long")[0]} is too long for a line. Make the box wider or the text smaller.`;
  if (code === "missing-image" && message.includes("set image to")) return "Choose a picture for it in the Design tab.";
  const named = otherLayerId ? message.replace(JSON.stringify(otherLayerId), () => nameOf(otherLayerId)) : message;
  return `${messageOf(named.replace("nobody can see this text: ", ""))}.`;
}
