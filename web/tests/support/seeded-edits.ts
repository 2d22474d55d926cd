import * as commands from "../../src/editor/commands";
import { dropEdit, dropOn } from "../../src/editor/panels/layers/outline";
import type { LayerTree, RoomClient, RowChanges } from "../../src/editor/room";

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
  const row = layers.get(targetId ?? "");
  const drop = id && row && dropOn(layers, [id], { row, depth: 0, position: 1, siblingCount: 1 }, dice.pick([0.1, 0.5, 0.9]));
  if (drop) room.edit("Rearrange", dropEdit(layers, [id], drop));
}

function setLoose(room: RoomClient): void {
  room.edit("Set loose", { layerOperations: [{ op: "reparent", id: room.state.selection[0] ?? "", parentId: null }] });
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
  setLoose,
  dropInTree,
  changePages,
];

export const LAYOUT_EDITS: typeof EDITS = [
  ...EDITS.filter((edit) => edit !== changePages && edit !== setLoose),
  (room) => allIds(room.state.layers).length < 60 && commands.addLayout(room),
  (room, dice) => dice.roll(3) === 0 && commands.removeLayout(room),
  (room, dice) =>
    commands.nudge(
      room,
      dice.pick([
        { x: -1, y: 0 },
        { x: 0, y: 1 },
      ]),
    ),
  (room, dice) => commands.align(room, dice.pick(["left", "center", "bottom"])),
  (room) => commands.flip(room, "horizontal"),
  (room) => commands.placeDefault(room, "rectangle"),
  dropInTree,
];

/** Selects one or two layers of a page, and does something that a person could do there. Returns what it selected. */
export function editAtRandom(room: RoomClient, dice: Dice, edits = EDITS): readonly string[] {
  const { layers } = room.state;
  room.showPage(dice.roll(5) ? layers.pageOf(dice.pick(allIds(layers))) : dice.pick(layers.pages.list).id);
  const ids = allIds(layers).filter((id) => layers.pageOf(id) === room.state.pageId);
  room.select([dice.pick(ids), dice.pick(ids)].slice(dice.roll(2)));
  const { selection } = room.state;
  dice.pick(edits)(room, dice);
  return selection;
}
