import type { Node } from "prosemirror-model";
import { cssColor, isDark, textStyles, writtenColor } from "../../brief";
import { growing, textAddition } from "../../commands";
import {
  boxOf,
  type Edit,
  type EditorState,
  type Fields,
  isConnector,
  isLine,
  plainFields,
  type Row,
  type RowChanges,
  shownRow,
  type Typing,
} from "../../room";
import { fieldsOf, givenFields, paragraphOf, paragraphsIn } from "../../text/editing";
import { inherits } from "../../text/linked-style";
import { writeMarkup } from "../../text/markup";
import { labelChanges, textChanges } from "../../text/row-text";

/** The first words in a dark shape are white, and those on a line are a caption in its colour. */
function inkFor({ brief, inputs, layers }: EditorState, row: Row): Fields {
  if (row.fg || row.text) return {};
  if (!isLine(row)) return isDark(cssColor(brief, row.bg ?? "")) ? { fg: "#ffffff" } : {};
  const { fontSize = 24, weight = "500", font } = textStyles({ brief, inputs }, layers.artboardOf(row.id)?.w).caption ?? {};
  return { fontSize, weight, font, fg: writtenColor(row, "stroke"), ...(!isConnector(row) && { keepsOrder: true }) };
}

/** The layer that is typed in, and the edits that give it a document's words and fields. */
export class TypedLayer {
  /** As it was last seen. A new text has the type that its style will give it. */
  row: Row;
  isAdded: boolean;
  /** What the fields that were set with the text held before, for undo. */
  private originals: RowChanges = {};
  private readonly markup = new WeakMap<Node, string>();

  constructor(
    private readonly typing: Typing,
    state: EditorState,
  ) {
    const { id, fresh } = typing;
    const { layers } = state;
    const body: Fields = { pad: 0, align: "left", valign: "top", ...textStyles(state, layers.get(fresh?.frame ?? "")?.w).body };
    this.row = fresh ? { ...body, textStyle: "body", inherited: { style: body }, ...fresh } : (layers.get(id) ?? { id });
    this.isAdded = !fresh;
  }

  /** The layer, or for one that is yet to be added, its artboard. */
  get placeId(): string | undefined {
    return this.isAdded ? this.typing.id : this.typing.fresh?.frame;
  }

  /** The fields in which `doc` differs from `saved`. One that only `saved` has goes back to what it was. */
  private fieldChanges(saved: Node, doc: Node): RowChanges {
    const { $style, ...fields } = fieldsOf(doc);
    for (const name of Object.keys(fields) as (keyof Fields)[]) {
      const held = name === "fg" ? writtenColor(this.row, name) : this.row[name];
      this.originals = { [name]: inherits(this.row, name) ? null : (held ?? null), ...this.originals };
    }
    const before: Record<string, unknown> = { ...this.originals, ...fieldsOf(saved) };
    const wanted = Object.entries({ ...this.originals, ...fieldsOf(doc) });
    const changed = wanted.filter(([name, value]) => before[name] !== value);
    // A style sets every field that does not come with it.
    const appliesStyle = changed.some(([, value]) => value === undefined || value === $style);
    return { ...Object.fromEntries(changed.filter(([, value]) => value !== undefined)), ...(appliesStyle && givenFields(doc)) };
  }

  /** The layer as it will be once `doc` is saved, but for its words. */
  rowWith(state: EditorState, saved: Node, doc: Node): Row {
    return { ...this.row, ...inkFor(state, this.row), ...plainFields(this.fieldChanges(saved, doc)) };
  }

  /** Only paragraphs that have changed are written anew, so that a key in a long text costs little. */
  textChanges(doc: Node): ReturnType<typeof textChanges> {
    if (this.row.plainText) return textChanges(this.row, paragraphsIn(doc));
    const changed = doc.children.filter((paragraph) => !this.markup.has(paragraph));
    const written = writeMarkup(changed.map(paragraphOf), changed.length === doc.childCount ? this.row.text : "").split("\n");
    for (const [index, paragraph] of changed.entries()) this.markup.set(paragraph, written[index] ?? "");
    return { ...labelChanges(this.row), text: doc.children.map((paragraph) => this.markup.get(paragraph)).join("\n") };
  }

  /** A new text is given the width `w`, until the room has measured it. */
  edit(state: EditorState, saved: Node, doc: Node, w = this.typing.fresh?.w): Edit {
    const { id, fresh } = this.typing;
    const text = this.textChanges(doc);
    if (fresh && !this.isAdded) {
      // Its draft has followed its artboard.
      const { x, y } = boxOf(shownRow(state, id) ?? fresh);
      return textAddition({ ...fresh, x, y, w, ...plainFields(givenFields(doc)), text: text.text }, this.typing.anchor);
    }
    const row = state.layers.get(id) ?? this.row;
    return { layerPatches: [{ id, set: { ...text, ...inkFor(state, row), ...growing(row), ...this.fieldChanges(saved, doc) } }] };
  }
}
