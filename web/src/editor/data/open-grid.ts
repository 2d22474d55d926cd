import { history } from "prosemirror-history";
import { EditorState, type Transaction } from "prosemirror-state";
import type { EditorView } from "prosemirror-view";
import { createStore, type StoreApi } from "zustand/vanilla";
import { lengthProblem } from "../../ui";
import { describe } from "../commands";
import { clamp, type Point } from "../geometry";
import { type Axis, type Grid, gridOf, type RoomClient, type Row, randomId } from "../room";
import { paragraphsIn, plainTextIn, select, type TextCommand, wholeOf, wholeText } from "../text/editing";
import { createCellInput } from "./cell-input";
import { cellRow, sourceOf } from "./cell-text";
import { type Changes, cellChange, typedValue } from "./changes";
import { sharesFor } from "./edges";
import { around, cellAt, cellRange, FIRST_PLACE, lastPlace, type Place, placeBy, type Range, rangeBetween } from "./ranges";

const MAX_CELL_LENGTH = 2000;

/**
 * While `selecting`, a typed letter replaces the cell's words and starts `entering`, in which the arrows still go to the next cell.
 * While `editing`, they move the caret.
 */
export type Mode = "selecting" | "entering" | "editing";

export interface GridState {
  row: Row;
  grid: Grid;
  /** The cell that takes the keys, and the opposite corner of the selection. */
  active: Place;
  corner: Place;
  /** Whole rows or columns were picked. Merged cells do not widen those. */
  areLines?: boolean;
  mode: Mode;
  /** The active cell's words. */
  text: EditorState;
  /** Where in the window the menu is open. */
  menuAt?: Point;
}

export const openGridStore = createStore<{ open?: OpenGrid }>(() => ({}));

/** A chart draws every cell, merged or not. */
function gridFor(row: Row): Grid {
  const grid = gridOf(row);
  return row.kind === "table" ? grid : { ...grid, cells: grid.cells.map((cells) => cells.map(({ value }) => ({ value }))) };
}

function textAt(row: Row, grid: Grid, place: Place): EditorState {
  const { doc, selection } = wholeText(cellRow(row, cellAt(grid, cellRange(grid, place).first)));
  return EditorState.create({ doc, selection, plugins: [history()] });
}

/** A table or a chart whose cells are being edited. It takes no claim, so that others can edit its other cells. */
export class OpenGrid {
  readonly store: StoreApi<GridState>;
  readonly view: EditorView;
  /** Where a run of Tabs began. Enter goes back to that column. */
  tabbedFrom?: number;
  private endUnsaved?: () => void;

  constructor(
    readonly room: RoomClient,
    row: Row,
  ) {
    const grid = gridFor(row);
    const text = textAt(row, grid, FIRST_PLACE);
    this.store = createStore<GridState>(() => ({ row, grid, active: FIRST_PLACE, corner: FIRST_PLACE, mode: "selecting", text }));
    this.view = createCellInput(this, text);
  }

  get state(): GridState {
    return this.store.getState();
  }

  get range(): Range {
    const { grid, active, corner, areLines } = this.state;
    return areLines ? around(active, corner) : rangeBetween(grid, active, corner);
  }

  get isTyping(): boolean {
    return this.state.mode !== "selecting";
  }

  /** Returns the function that ends it. */
  start(): () => void {
    const unsubscribe = this.room.store.subscribe(({ typing }) => typing && this.follow());
    return () => {
      unsubscribe();
      this.commit();
      this.view.destroy();
    };
  }

  close(): void {
    this.commit();
    if (this.room.state.typing?.id === this.state.row.id) this.room.setView({ typing: null });
  }

  select(active: Place, corner = active, areLines = false): void {
    this.commit();
    const { row, grid } = this.state;
    const inside = (place: Place) => placeBy((axis) => clamp(place[axis], 0, lastPlace(grid)[axis]));
    this.tabbedFrom = undefined;
    this.show({ active: inside(active), corner: inside(corner), areLines, text: textAt(row, grid, inside(active)) });
  }

  selectLines(axis: Axis, from: number, to = from): void {
    this.select({ ...FIRST_PLACE, [axis]: from }, { ...lastPlace(this.state.grid), [axis]: to }, true);
  }

  /** Opens the active cell, with the caret after its words. */
  startEditing(): void {
    this.select(cellRange(this.state.grid, this.state.active).first);
    this.show({ mode: "editing" });
    this.run((text) => select(text, wholeOf(text.doc).to));
  }

  run(command: TextCommand): void {
    const tr = command(this.view.state, this.state.row);
    if (tr) this.dispatch(tr);
  }

  dispatch(tr: Transaction): void {
    const { grid, mode } = this.state;
    const active = this.isTyping ? this.state.active : cellRange(grid, this.state.active).first;
    const text = this.view.state.apply(tr);
    const tooLong = tr.docChanged && lengthProblem(this.sourceOf(text), MAX_CELL_LENGTH);
    if (tooLong) this.room.notify(`That is too long for a cell. ${tooLong}`);
    else if (tr.docChanged) {
      this.show({ text, active, corner: active, areLines: false, mode: mode === "selecting" ? "entering" : mode });
      this.endUnsaved ??= this.room.expectEdit(() => this.save());
    } else if (this.isTyping) this.show({ text });
  }

  /** Stores what has been typed, and goes on typing. */
  save(): void {
    const { endUnsaved } = this;
    if (!endUnsaved) return;
    this.endUnsaved = undefined;
    const { row, grid, active, text } = this.state;
    const source = this.sourceOf(text);
    const { layers, canEditLayers } = this.room.state;
    if (!canEditLayers || !layers.has(row.id) || layers.isLocked(row.id)) this.keepWords();
    else if (source !== String(cellAt(grid, active).value))
      this.send("Edit a cell of", { set: [cellChange(grid, active, { value: typedValue(grid, active.column, source) })] });
    endUnsaved();
  }

  /** Stores what has been typed, and goes back to selecting. */
  commit(): void {
    if (!this.isTyping) return;
    this.save();
    const { row, grid, active } = this.state;
    this.show({ mode: "selecting", text: textAt(row, grid, active) });
  }

  /** `what` names it in the history: "Add a row to" gives "Add a row to table". */
  change(what: string, changes: (state: GridState, range: Range) => Changes | undefined): void {
    this.commit();
    const made = changes(this.state, this.range);
    if (made && Object.values(made).some((list) => list?.length)) this.send(what, made);
  }

  private send(what: string, changes: Changes): void {
    const { row, grid } = this.state;
    const { id } = row;
    const operation = { op: "data", id, ...changes } as const;
    const gridColumns = changes.insertColumns?.length ? sharesFor(row, grid, operation) : undefined;
    this.room.edit(`${what} ${describe(this.room.state.layers, [id])}`, {
      layerOperations: [operation],
      ...(gridColumns && { layerPatches: [{ id, set: { gridColumns } }] }),
    });
  }

  private sourceOf({ doc }: EditorState): string {
    const { row, grid, active } = this.state;
    return sourceOf(row, paragraphsIn(doc), cellAt(grid, active));
  }

  /** Offers typed words in a banner when their cell cannot take them. */
  private keepWords(): void {
    const { doc } = this.state.text;
    const words = { id: randomId(12), paragraphs: paragraphsIn(doc) };
    if (plainTextIn(doc).trim()) this.room.setView({ keptWords: [...this.room.state.keptWords, words] });
  }

  /** Takes in a change to the layer. The selection stays with its cells, wherever they have gone. */
  private follow(): void {
    const before = this.state;
    const row = this.room.state.layers.get(before.row.id);
    if (!row || row === before.row) return;
    const grid = gridFor(row);
    const indexOf = (place: Place, axis: Axis) => grid.ids[axis].indexOf(before.grid.ids[axis][place[axis]] ?? "");
    const followed = (place: Place) =>
      placeBy((axis) => (indexOf(place, axis) < 0 ? Math.min(place[axis], lastPlace(grid)[axis]) : indexOf(place, axis)));
    const [active, corner] = [followed(before.active), followed(before.corner)];
    const isGone = indexOf(before.active, "row") < 0 || indexOf(before.active, "column") < 0;
    if (isGone && this.isTyping) this.interrupt();
    const text = textAt(row, grid, active);
    const keepsText = this.isTyping || text.doc.eq(before.text.doc);
    this.show({ row, grid, active, corner, ...(!keepsText && { text }) });
  }

  /** Ends the editing when the open cell has been deleted. The next keys would replace the words of the cell that takes its place. */
  private interrupt(): void {
    const { endUnsaved } = this;
    this.endUnsaved = undefined;
    this.show({ mode: "selecting" });
    this.room.setView({ typing: null, isTypingInterrupted: !endUnsaved });
    if (endUnsaved) this.keepWords();
    endUnsaved?.();
  }

  private show(changes: Partial<GridState>): void {
    this.store.setState(changes);
    if (!this.view.isDestroyed) this.view.updateState(this.state.text);
  }
}
