/** Find and replace, on every page. */

import {
  type EditorState,
  hasCells,
  isArtboard,
  type LayerTree,
  type Operation,
  type Outcome,
  type Patch,
  type RoomClient,
  type Row,
} from "../room";
import { plainParagraphs, plainTextOf } from "../text/model";
import { paragraphsOf, textChanges, wordsOfRow } from "../text/row-text";
import { replaced, type Span, spansIn } from "../text/search";
import { replacingInCells, wordsOfCells } from "./find-cells";
import { growing } from "./hugging";
import { inReadingOrder } from "./reading-order";
import { describe } from "./selection";
import { lengthRefusal } from "./text";

export interface Match extends Span {
  id: string;
}

export interface Replaced {
  count: number;
  locked: number;
  /** The matches in layers that others are dragging or typing in. */
  held: number;
  outcome?: Promise<Outcome>;
}

/** An artboard's speaker notes, a table's or a chart's cells, or another layer's words. */
export function searchedText(row: Row): string {
  if (isArtboard(row)) return (row.notes ?? "").replace(/\r\n?/g, "\n");
  return hasCells(row) ? wordsOfCells(row) : wordsOfRow(row);
}

export function matchesIn(layers: LayerTree, pattern: RegExp): Match[] {
  const spans = new Map<string, Span[]>();
  const ids = layers.idsWhere((row) => {
    const found = spansIn(searchedText(row), pattern);
    return found.length > 0 && spans.set(row.id, found);
  });
  return inReadingOrder(layers, ids).flatMap(({ id }) => spans.get(id)?.map(({ start, end }) => ({ id, start, end })) ?? []);
}

function heldByOthers({ claims, you, layers }: EditorState): Set<string> {
  return new Set(layers.withDescendants(claims.flatMap(({ owner, target }) => (owner === you?.id ? [] : target.ids))));
}

/** Replaces as one step, except in layers that are locked or held. Gives nothing if a text would get too long. */
export function replaceMatches(room: RoomClient, matches: readonly Match[], replacement: string): Replaced | undefined {
  const { layers } = room.state;
  const heldIds = heldByOthers(room.state);
  const tally: Replaced = { count: 0, locked: 0, held: 0 };
  const layerPatches: Patch[] = [];
  const layerOperations: Operation[] = [];
  const ids: string[] = [];
  for (const [id, spans] of Map.groupBy(matches, (match) => match.id)) {
    const row = layers.get(id);
    const fate = layers.isLocked(id) ? "locked" : heldIds.has(id) ? "held" : "count";
    if (!row) continue;
    tally[fate] += spans.length;
    if (fate !== "count") continue;
    ids.push(id);
    if (hasCells(row)) {
      layerOperations.push(replacingInCells(row, spans, replacement));
      continue;
    }
    const set = isArtboard(row)
      ? { notes: plainTextOf(replaced(plainParagraphs(searchedText(row)), spans, replacement)) }
      : { ...textChanges(row, replaced(paragraphsOf(row), spans, replacement)), ...growing(row) };
    const refusal = "text" in set ? lengthRefusal(set.text) : lengthRefusal(set.notes, "notes");
    if (refusal) {
      room.notify(`Nothing was replaced, because of ${describe(layers, [id])}. ${refusal}`);
      return undefined;
    }
    layerPatches.push({ id, set });
  }
  if (ids.length === 0) return tally;
  return { ...tally, outcome: room.edit(`Replace words in ${describe(layers, ids)}`, { layerOperations, layerPatches }) };
}
