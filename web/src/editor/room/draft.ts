import { FIELDS } from "../../generated/fields";
import { minus, sizedFromCorner, tidy, turn } from "../geometry";
import { Guess } from "./guess";
import type { LayerTree } from "./layer-tree";
import { boxOf, plainFields, shifted } from "./rows";
import type { Edit, Fields, PlacedRow, Row, RowChanges } from "./types";

/** The edit that a gesture would make if it ended now, with the sizes and the reflow that the room last worked out for it. */
export class Draft {
  readonly guess: Guess;

  constructor(
    private readonly edit: Edit,
    private readonly before: LayerTree,
    readonly measured: ReadonlyMap<string, Row> = new Map(),
  ) {
    this.guess = new Guess(this.sized(edit, before), before, measured.values());
  }

  /** The gesture's next edit. It keeps the sizes until the room has measured it too. */
  next(edit: Edit, layers: LayerTree): Draft {
    return new Draft(edit, layers, this.measured);
  }

  measuredAs(rows: readonly PlacedRow[]): Draft {
    return new Draft(this.edit, this.before, new Map(rows.map(({ row }) => [row.id, row])));
  }

  /** The rows that the gesture changes, as they would be among these layers. */
  rowsOver(layers: LayerTree): Map<string, Row> {
    const changes = this.guess.changesTo(layers);
    const contents = changes.moved.flatMap(({ id, dx, dy }) =>
      layers.rows(layers.descendants(id)).map((row) => shifted(row, { x: dx, y: dy })),
    );
    return new Map([...changes.layers.map(({ row }) => row), ...contents].map((row) => [row.id, row]));
  }

  /** An edit in which each text that hugs has its measured size. */
  sized(edit: Edit, layers: LayerTree): Edit {
    if (this.measured.size === 0) return edit;
    const sized = <Changes extends RowChanges>(id: string, changes: Changes): Changes => ({
      ...changes,
      ...this.measuredFields({ ...layers.get(id), ...plainFields(changes), id }),
    });
    return {
      ...edit,
      layerOperations: edit.layerOperations?.map((operation) =>
        operation.op === "add" ? { ...operation, layer: sized(operation.layer.id, operation.layer) } : operation,
      ),
      layerPatches: edit.layerPatches?.map((patch) => ({ ...patch, set: sized(patch.id, patch.set ?? {}) })),
    };
  }

  /** A text grows from its top left corner, even if it is rotated, or from the centre or right edge that its words are aligned to. */
  private measuredFields(row: Row): Fields {
    const measured = this.measured.get(row.id);
    if (!measured || row.kind !== "text" || this.before.isInFlow(row.id)) return {};
    const size: Fields = {
      ...(row.layoutW === "hug" && { w: measured.w, layoutW: "hug" }),
      ...(row.layoutH === "hug" && { h: measured.h, layoutH: "hug" }),
    };
    const box = boxOf(row);
    const sized = sizedFromCorner(box, boxOf({ ...row, ...size }));
    const share = this.before.has(row.id) ? { left: 0, justify: 0, center: 0.5, right: 1 }[row.align ?? FIELDS.align.default] : 0;
    const toEdge = box.x - (this.before.artboardOf(row.id)?.x ?? Number.NEGATIVE_INFINITY);
    const leftward = Math.min((sized.w - box.w) * share, Math.max(toEdge, 0));
    const { x, y } = minus(sized, turn({ x: leftward, y: 0 }, box.rot));
    return x === box.x && y === box.y ? size : { ...size, x: tidy(x), y: tidy(y) };
  }
}
