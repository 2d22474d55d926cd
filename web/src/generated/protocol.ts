// Generated from crates/room/src/protocol.rs. Do not edit.
import type { Edit } from "./edit";
import type { Row } from "./fields";

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;
export type PlacedRow = { row: Row, orderKey: string, 
/**
 * How far an artboard has been moved with its layers, in all.
 */
moved?: [number, number], };
export type MovedArtboard = { id: string, dx: number, dy: number, };
export type PageList = { 
/**
 * In order, and never empty.
 */
list: Array<Named>, 
/**
 * The page of the rows that name none.
 */
defaultId: string, };
export type DocumentState = { revision: number, layers: Array<PlacedRow>, pages: PageList, inputs: { [key in string]: JsonValue }, };
export type SeatRole = "writer" | "observer";
export type Via = "share" | "document" | "project";
export type AgentPresence = { 
/**
 * The invitation's id.
 */
id: string, label: string, via: Via, inviterName: string, paused: boolean, 
/**
 * Its edits are proposals.
 */
suggests: boolean, activity: string, 
/**
 * Where it last worked.
 */
layerIds: Array<string>, };
export type Member = { id: string, 
/**
 * For an agent, its inviter's.
 */
userId: string, name: string, role: SeatRole, color: string, opVersion: string, presenceVersion: number, agent?: AgentPresence, };
export type DepartureReason = "disconnected" | "revoked" | "unused" | "idle" | "quiet" | "expired" | "editor-closed" | "editor-lost" | "relay-lost" | "access-ended";
export type Departure = { 
/**
 * The invitation's id.
 */
agentId: string, label: string, inviterId: string, hadJoined: boolean, reason: DepartureReason, at: string, };
export type Named = { id: string, name: string, };
export type StepKind = "edit" | "undo" | "redo" | "revert" | "restore" | "restyle";
export type StepInfo = { revision: number, label: string, kind: StepKind, 
/**
 * It goes on from its author's step before, as typing does after a pause. The two are undone together.
 */
continues?: boolean, at: string, actor: string, author: Named, agent?: Named, 
/**
 * The first 500.
 */
changedIds: Array<string>, 
/**
 * The name of the version that this step made.
 */
name?: string, };
export type Position = { x: number, y: number, };
export type TextLine = { top: number, height: number, baseline: number, 
/**
 * For each letter and for the line's end, by offset: the UTF-16 offset in the words, without markup or list
 * markers; the x before the letter; and the x after it, which is the smaller from right to left.
 */
carets: Array<[number, number, number]>, };
export type LinkBox = { x: number, y: number, w: number, h: number, 
/**
 * An address, or `#` and an artboard's id.
 */
link: string, };
export type TextGeometry = { 
/**
 * The `h` that the text needs.
 */
height: number, 
/**
 * Where the coordinates of the fragment's `data-words` group start. It has a child for each line.
 */
origin: Position, 
/**
 * Less than 1 if the text has been shrunk to fit.
 */
scale: number, lines: Array<TextLine>, };
export type CellGeometry = { 
/**
 * The edges of the columns, from the first one's left to the last one's right.
 */
columns: Array<number>, rows: Array<number>, 
/**
 * The inset of a cell's text.
 */
padX: number, padY: number, 
/**
 * One for each column.
 */
align: Array<"left" | "center" | "right">, };
export type Fragment = { id: string, 
/**
 * The size that it was drawn for.
 */
w: number, h: number, 
/**
 * Inner SVG markup, with flips, opacity and effects applied.
 */
svg: string, 
/**
 * A CSS blend mode other than `normal`.
 */
blend?: string, 
/**
 * An artboard's opacity from 0 to 1, which covers its children too and so is not in `svg`.
 */
opacity?: number, 
/**
 * Path data to which an artboard clips its children.
 */
childClip?: string, 
/**
 * Where a connector's route lies, unrotated, whatever its row says. `w` and `h` are then the route's.
 */
fixed?: Position, text?: TextGeometry, 
/**
 * SVG that stands in an empty placeholder on the editing canvas, and nowhere else.
 */
prompt?: string, 
/**
 * A connector's whole course as path data, before its heads and its label take from it.
 */
route?: string, table?: CellGeometry, 
/**
 * The words that lead somewhere, a box for each of their lines.
 */
links?: Array<LinkBox>, };
export type WarningCode = "text-overflow" | "layout-overflow" | "outside-artboard" | "text-overlap" | "low-contrast" | "missing-glyph" | "broken-word" | "hidden-text" | "low-resolution" | "missing-image" | "ambiguous-number" | "not-a-number" | "chart-data" | "house-rule" | "unknown-token" | "unsupported";
export type Warning = { code: WarningCode, layerId: string, message: string, 
/**
 * The `w` at which the content would fit.
 */
neededWidth?: number, 
/**
 * The `h` at which the content would fit.
 */
neededHeight?: number, 
/**
 * The layer that this one overlaps, or that lies behind or over it.
 */
otherLayerId?: string, 
/**
 * The house rule that is broken.
 */
ruleId?: string, };
export type KeptField = { 
/**
 * Empty for an input.
 */
layerId: string, 
/**
 * Absent when it is the whole layer.
 */
field?: string, };
export type UndoState = { undo: string | null, redo: string | null, };
export type Point = { x: number, y: number, };
export type ClaimKind = "transform" | "text";
export type ClaimTarget = { kind: ClaimKind, collection: string, ids: Array<string>, field?: string, param?: string, };
export type ClaimAction = "acquire" | "renew" | "release";
export type ClaimReason = "claimed" | "claim-limit" | "claim-lost" | "view-only" | "target-gone" | "invalid-target" | "released";
export type Claim = { id: string, 
/**
 * A member's id.
 */
owner: string, name: string, target: ClaimTarget, 
/**
 * In milliseconds since 1970.
 */
expiresAt: number, };
export type ClientFrame = { "t": "join", editorVersion?: number, } | { "t": "edit", editId: string, label: string, 
/**
 * Edits of one group that follow each other are undone and redone together.
 */
undoGroup?: string, edit: Edit, 
/**
 * How the tab showed the canvas before this edit: each container's travel, which is an artboard's `moved` or a
 * group's `x` and `y`, and the artboard of each layer that the edit places.
 */
seen: { travels: Record<string, [number, number]>, artboards: Record<string, string> }, } | { "t": "undo", editId: string, } | { "t": "redo", editId: string, } | { "t": "paint", ids: Array<string>, } | { "t": "draft", seq: number, 
/**
 * The layer whose caret geometry is wanted.
 */
carets?: string, edit: Edit, 
/**
 * How the tab showed the canvas before this edit: each container's travel, which is an artboard's `moved` or a
 * group's `x` and `y`, and the artboard of each layer that the edit places.
 */
seen: { travels: Record<string, [number, number]>, artboards: Record<string, string> }, } | { "t": "checks" } | { "t": "preview", revision: number | null, proposalId?: string, } | { "t": "presence", cursor: Point | null, selection: Array<string>, } | { "t": "claim", requestId: string, action: ClaimAction, target?: ClaimTarget, claimId?: string, } | { "t": "pause-agent", id: string, paused: boolean, };
export type ServerFrame = { "t": "join-ack", you: Member, roster: Array<Member>, 
/**
 * Newest first.
 */
departures: Array<Departure>, claims: Array<Claim>, document: DocumentState, toolId: string, brief: JsonValue, undo: UndoState, } | { "t": "step", step: StepInfo, layers: Array<PlacedRow>, removedIds: Array<string>, moved: Array<MovedArtboard>, 
/**
 * All pages, when any has changed.
 */
pages?: PageList, 
/**
 * All inputs, when any has changed.
 */
inputs?: { [key in string]: JsonValue }, 
/**
 * The layers whose fragments are out of date.
 */
repaint: Array<string>, memberId?: string, editId?: string, } | { "t": "ack", editId: string, revision: number, changed: boolean, idMap: { [key in string]: string }, kept: Array<KeptField>, } | { "t": "refused", editId: string, code: string, message: string, retry: boolean, } | { "t": "paint", revision: number, fragments: Array<Fragment>, } | { "t": "draft", seq: number, layers: Array<PlacedRow>, fragments: Array<Fragment>, } | { "t": "checks", revision: number, warnings: Array<Warning>, } | { "t": "preview", document: DocumentState, proposalId?: string, } | { "t": "heartbeat" } | { "t": "proposals-changed" } | { "t": "comments-changed", threadIds: Array<string>, } | { "t": "names-changed" } | { "t": "export-offered", agent: string, name: string, query: string, } | { "t": "restyle", brief: JsonValue, 
/**
 * The rows that resolve otherwise now.
 */
layers: Array<PlacedRow>, } | { "t": "undo-state", undo: UndoState, } | { "t": "peer-join", member: Member, } | { "t": "peer-update", member: Member, } | { "t": "peer-leave", id: string, } | { "t": "agent-left", departure: Departure, } | { "t": "presence", id: string, cursor: Point | null, selection: Array<string>, } | { "t": "claim-result", requestId: string, claim?: Claim, reason?: ClaimReason, blockedBy?: string, } | { "t": "claims", claims: Array<Claim>, } | { "t": "error", code: string, message: string, };
