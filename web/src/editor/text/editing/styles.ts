/** Reads and sets the style of the selection. What is set for the whole text goes to the layer's field, and clears the overrides. */

import type { EditorState, Transaction } from "prosemirror-state";
import { FIELDS } from "../../../generated/fields";
import { type TextStyle, writtenColor } from "../../brief";
import type { Row } from "../../room";
import { ownStyleFields, STYLE_FIELDS } from "../linked-style";
import type { Alignment, ParagraphStyle, RunStyle } from "../model";
import { type Range, wholeOf } from "./boundaries";
import {
  fieldsOf,
  marksOf,
  placedParagraphs,
  restyleParagraph,
  runStyleOf,
  schema,
  selectedParagraphs,
  type TextCommand,
  type TextFields,
} from "./document";
import { type ListKind, listKindOf } from "./lists";
import { insertParagraphs, nextStyle } from "./words";

/** A run as it is drawn: its own style over its layer's. */
export interface RunLook {
  weight: number;
  bold: boolean;
  italic: boolean;
  underline: boolean;
  strike: boolean;
  raised: boolean;
  lowered: boolean;
  color: string;
  font: string;
  size: number;
}

export interface ParagraphLook {
  align: Alignment;
  lineHeight: number;
  before: number;
  after: number;
  list: ListKind | "none";
}

export type Emphasis = "bold" | "italic" | "underline" | "strike" | "raised" | "lowered";

const [REGULAR, SEMIBOLD, BOLD] = [400, 600, 700];

const layerWeight = (row: Row) => Number(row.weight ?? FIELDS.weight.default);
const bolder = (weight: number) => (weight < 350 ? REGULAR : weight < 550 ? BOLD : 900);

export function runLook(style: RunStyle, row: Row): RunLook {
  const base = style.weight ?? layerWeight(row);
  const weight = style.bold ? bolder(base) : base;
  return {
    weight,
    bold: weight >= SEMIBOLD,
    italic: style.italic ?? row.italic ?? false,
    underline: style.underline ?? false,
    strike: style.strike ?? false,
    raised: style.position === "raised",
    lowered: style.position === "lowered",
    color: style.color ?? writtenColor(row, "fg") ?? FIELDS.fg.default,
    font: style.font ?? row.font ?? FIELDS.font.default,
    size: style.size ?? row.fontSize ?? FIELDS.fontSize.default,
  };
}

export const paragraphLook = (style: ParagraphStyle, row: Row): ParagraphLook => ({
  align: style.align ?? row.align ?? FIELDS.align.default,
  lineHeight: style.lineHeight ?? row.lineHeight ?? FIELDS.lineHeight.default,
  before: style.before ?? 0,
  after: style.after ?? 0,
  list: listKindOf(style.list) ?? "none",
});

/** One for each selected run. With none, that of the next letter. */
export function selectedRunStyles(state: EditorState): RunStyle[] {
  const { from, to, empty } = state.selection;
  const styles: RunStyle[] = [];
  if (!empty) state.doc.nodesBetween(from, to, (node) => void (node.isInline && styles.push(runStyleOf(node.marks))));
  return styles.length > 0 ? styles : [nextStyle(state)];
}

export const runLooks = (state: EditorState, row: Row): RunLook[] => selectedRunStyles(state).map((style) => runLook(style, row));

export const paragraphLooks = (state: EditorState, row: Row): ParagraphLook[] =>
  selectedParagraphs(state).map(({ style }) => paragraphLook(style, row));

function isAllSelected({ doc, selection }: EditorState): boolean {
  const { from, to } = wholeOf(doc);
  return selection.from === from && selection.to === to;
}

/** An undefined value takes the property away. With no words in the range, the change is for the next letter. */
export function restyleRuns(state: EditorState, changes: RunStyle, { from, to }: Range = state.selection): Transaction {
  const tr = state.tr;
  if (from === to) return tr.setStoredMarks(marksOf({ ...nextStyle(state), ...changes }));
  for (const name of Object.keys(changes)) tr.removeMark(from, to, schema.marks[name]);
  for (const mark of marksOf(changes)) tr.addMark(from, to, mark);
  return tr;
}

function withFields(tr: Transaction, fields: TextFields): Transaction {
  const { storedMarks } = tr;
  return tr.setDocAttribute("fields", { ...fieldsOf(tr.doc), ...fields }).setStoredMarks(storedMarks);
}

const RUN_FIELDS = { color: "fg", font: "font", size: "fontSize", weight: "weight" } as const;

export const setRunValue =
  <Name extends keyof typeof RUN_FIELDS>(name: Name, value: RunLook[Name]): TextCommand =>
  (state, row) => {
    const cleared: RunStyle = { [name]: undefined, ...(name === "weight" && { bold: undefined }) };
    const field = { [RUN_FIELDS[name]]: name === "weight" ? String(value) : value };
    if (isAllSelected(state)) return withFields(restyleRuns(state, cleared), field);
    return restyleRuns(state, runLook({}, row)[name] === value ? cleared : { ...cleared, [name]: value });
  };

const setBold =
  (isOn: boolean): TextCommand =>
  (state, row) => {
    const weight = layerWeight(row);
    const isAll = isAllSelected(state) && !state.selection.empty;
    if (weight >= SEMIBOLD === isOn) return restyleRuns(state, { bold: undefined, weight: undefined });
    if (isAll) return setRunValue("weight", isOn ? BOLD : REGULAR)(state, row);
    if (isOn && bolder(weight) === BOLD) return restyleRuns(state, { bold: true, weight: undefined });
    return restyleRuns(state, { bold: undefined, weight: isOn ? BOLD : REGULAR });
  };

/** Markup cannot take a layer's italics from some of its words. So the layer gives them up, and its other words take them on. */
const setItalic =
  (isOn: boolean): TextCommand =>
  (state, row) => {
    const isAll = isAllSelected(state) && !state.selection.empty;
    if ((row.italic ?? false) === isOn) return restyleRuns(state, { italic: undefined });
    if (isAll) return withFields(restyleRuns(state, { italic: undefined }), { italic: isOn });
    if (isOn) return restyleRuns(state, { italic: true });
    const [tr, whole, { from, to }] = [state.tr, wholeOf(state.doc), state.selection];
    for (const mark of marksOf({ italic: true })) tr.addMark(whole.from, from, mark).addMark(to, whole.to, mark);
    tr.removeMark(from, to, schema.marks.italic);
    if (from === to) tr.setStoredMarks(marksOf({ ...nextStyle(state), italic: undefined }));
    return withFields(tr, { italic: false });
  };

export const setEmphasis =
  (name: Emphasis, isOn: boolean): TextCommand =>
  (state, row) => {
    if (name === "bold") return setBold(isOn)(state, row);
    if (name === "italic") return setItalic(isOn)(state, row);
    if (name === "raised" || name === "lowered") return restyleRuns(state, { position: isOn ? name : undefined });
    return restyleRuns(state, { [name]: isOn || undefined });
  };

/** A selection that has it only in part gets it throughout. */
export const toggleEmphasis =
  (name: Emphasis): TextCommand =>
  (state, row) =>
    setEmphasis(name, !runLooks(state, row).every((look) => look[name]))(state, row);

export const setParagraphValue =
  <Name extends Exclude<keyof ParagraphLook, "list">>(name: Name, value: ParagraphLook[Name]): TextCommand =>
  (state, row) => {
    const selected = selectedParagraphs(state);
    const isForLayer = (name === "align" || name === "lineHeight") && selected.length === state.doc.childCount;
    const own = isForLayer || paragraphLook({}, row)[name] === value ? undefined : value;
    const tr = state.tr;
    for (const each of selected) restyleParagraph(tr, each, { [name]: own });
    return isForLayer ? withFields(tr, { [name]: value }) : tr;
  };

/** Takes the sizes, weights, fonts and line heights from all the words. They keep their emphasis and colours. */
function withoutOwnType(state: EditorState): Transaction {
  const tr = restyleRuns(state, { size: undefined, weight: undefined, font: undefined }, wholeOf(state.doc));
  for (const each of placedParagraphs(tr.doc)) restyleParagraph(tr, each, { lineHeight: undefined });
  return tr;
}

const LEFT_TO_STYLE = Object.fromEntries([...STYLE_FIELDS, "textStyle"].map((name) => [name, undefined]));

/** Links the whole text to a style. It keeps its place in its box, unless it had that from another style. */
export const setTextStyle =
  (id: string, style: TextStyle = {}): TextCommand =>
  (state, row) => {
    const place = (["align", "valign", "pad"] as const).flatMap((field) => {
      const value = row[field] ?? FIELDS[field].default;
      return value === style[field] || value === row.inherited?.style?.[field] ? [] : [[field, value]];
    });
    return withFields(withoutOwnType(state), { ...LEFT_TO_STYLE, ...Object.fromEntries(place), $style: id });
  };

const withoutOwnFields = (tr: Transaction, row: Row) =>
  withFields(tr, Object.fromEntries(ownStyleFields(row).map((field) => [field, null])));

/** Leaves all of the type to the text's style again. */
export const resetTextStyle: TextCommand = (state, row) => withoutOwnFields(withoutOwnType(state), row);

/** For a style that has just taken on the text's own fields. What single words have of their own stays. */
export const followTextStyle: TextCommand = (state, row) => withoutOwnFields(state.tr, row);

/** Gives the text's type to a style that has just been made from it. */
export const adoptTextStyle =
  (id: string): TextCommand =>
  (state) =>
    withFields(state.tr, { ...LEFT_TO_STYLE, $style: id });

/** The selection, or with none, the link that the caret is in or beside. */
function linkRange({ selection }: EditorState): Range & { link?: string } {
  const { $head, empty, from, to } = selection;
  if (!empty) return { from, to };
  const links: (Range & { link?: string })[] = [];
  $head.parent.forEach((node, offset) => {
    const [start, { link }, last] = [$head.start() + offset, runStyleOf(node.marks), links.at(-1)];
    if (last?.to === start && last.link === link) last.to += node.nodeSize;
    else if (link) links.push({ from: start, to: start + node.nodeSize, link });
  });
  return links.find((each) => each.from <= from && to <= each.to) ?? { from, to };
}

/** Empty for none, and null where the selected words differ. */
export function selectedLink(state: EditorState): string | null {
  if (state.selection.empty) return linkRange(state).link ?? "";
  const [first = "", ...others] = selectedRunStyles(state).map(({ link = "" }) => link);
  return others.every((link) => link === first) ? first : null;
}

/** An empty address takes the link away. With no words to link, the address itself is written. */
export const setLink =
  (link: string): TextCommand =>
  (state, row) => {
    const range = linkRange(state);
    const style: RunStyle = link ? { link, underline: true } : { link: undefined, underline: undefined };
    if (range.from < range.to) return restyleRuns(state, style, range);
    const runs = [{ text: link.replace(/^mailto:/, ""), style: { ...nextStyle(state), ...style } }];
    return link ? insertParagraphs([{ runs, style: {} }])(state, row) : undefined;
  };
