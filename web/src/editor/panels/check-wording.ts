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
  unsupported: "Kept, but not drawn",
};

export function titleOf({ code, layerId }: Warning, layers: LayerTree): string {
  const row = layers.get(layerId);
  if (code === "text-overlap" && (row?.bindStart || row?.bindEnd)) return "Connector runs into something";
  if (code === "low-resolution" && row?.qr) return "Code too fine to scan";
  return TITLES[code];
}

export function adviceOn(warning: Warning, layers: LayerTree): string {
  const { code, message, layerId, otherLayerId, neededWidth, neededHeight } = warning;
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
