import * as commands from "../../src/editor/commands";
import { dropEdit } from "../../src/editor/panels/layers/outline";
import { isArtboard, type LayerTree, type RoomClient, type RowChanges } from "../../src/editor/room";

export class Dice {
  constructor(private state: number) {}

  /** From 0 to one less than `sides`. */
  roll(sides: number): number {
    this.state = (Math.imul(this.state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * sides);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.roll(items.length)] as Item;
  }
}

/** Every layer, depth first in paint order. */
export const allIds = (layers: LayerTree): string[] => layers.withDescendants(layers.children(null));

const COLORS = ["#112233", "#f4795b", "{color.semantic.primary}", "{color.semantic.secondary}"];

function patchShapes(room: RoomClient, set: RowChanges): void {
  const shapes = commands.shapesIn(room.state.layers, room.state.selection);
  if (shapes.length > 0) room.edit("Change", { layerPatches: shapes.map(({ id }) => ({ id, set })) });
}

function copyAndPaste(room: RoomClient): void {
  const data = new Map<string, string>();
  commands.copy(room, { setData: (format, text) => void data.set(format, text) } as DataTransfer);
  commands.paste(room, { getData: (format) => data.get(format) ?? "", files: [] });
}

function dropInTree(room: RoomClient, dice: Dice): void {
  const { layers, selection } = room.state;
  const [id, targetId] = selection;
  if (!id || !targetId) return;
  const isInside = layers.children(targetId).length > 0 && !isArtboard(layers.get(id));
  const place = isInside ? "inside" : dice.pick(["above", "below"] as const);
  room.edit("Rearrange", dropEdit(layers, [id], { targetId, place }));
}

function changePages(room: RoomClient, dice: Dice): void {
  const { layers } = room.state;
  const { id } = dice.pick(layers.pages.list);
  const isNearlyEmpty = layers.withDescendants(layers.roots(id).map((row) => row.id)).length < 6;
  if (layers.pages.list.length < 3) commands.addPage(room);
  else if (isNearlyEmpty && dice.roll(2)) commands.removePage(room, id);
  else commands.renamePage(room, id, `Draft ${dice.roll(100)}`);
}

const EDITS: ((room: RoomClient, dice: Dice) => unknown)[] = [
  (room, dice) => commands.nudge(room, { x: 1 + dice.roll(500) / 10, y: dice.roll(50) }),
  (room, dice) => commands.resizeBy(room, { x: 1 + dice.roll(50), y: dice.roll(2) * 10 }),
  (room, dice) => commands.reorder(room, dice.pick(["front", "forward", "backward", "back"])),
  (room, dice) => commands.placeDefault(room, "ellipse", { x: dice.roll(1600), y: dice.roll(1900) }),
  (room) => allIds(room.state.layers).length < 60 && commands.duplicate(room),
  (room) => allIds(room.state.layers).length < 60 && copyAndPaste(room),
  (room) => room.state.layers.withDescendants(room.state.selection).length < 6 && commands.remove(room),
  (room) => commands.group(room),
  (room) => commands.ungroup(room),
  (room, dice) => patchShapes(room, { bg: dice.pick(COLORS) }),
  (room, dice) => patchShapes(room, { stroke: dice.pick(COLORS) }),
  (room) => room.edit("Set loose", { layerOperations: [{ op: "reparent", id: room.state.selection[0] ?? "", parentId: null }] }),
  dropInTree,
  changePages,
];

/** Selects one or two layers of a page, and does something that a person could do there. Returns what it selected. */
export function editAtRandom(room: RoomClient, dice: Dice): readonly string[] {
  const { layers } = room.state;
  room.showPage(dice.roll(5) ? layers.pageOf(dice.pick(allIds(layers))) : dice.pick(layers.pages.list).id);
  const ids = allIds(layers).filter((id) => layers.pageOf(id) === room.state.pageId);
  room.select([dice.pick(ids), dice.pick(ids)].slice(dice.roll(2)));
  const { selection } = room.state;
  dice.pick(EDITS)(room, dice);
  return selection;
}
