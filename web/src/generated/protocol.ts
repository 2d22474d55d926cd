// Generated from crates/room/src/protocol.rs. Do not edit.
import type { Row } from "./fields";

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;
export type PlacedRow = { row: Row, orderKey: string, };
export type DocumentState = { revision: number, layers: Array<PlacedRow>, inputs: { [key in string]: JsonValue }, };
export type Edit = { layerOperations?: Array<JsonValue>, layerPatches?: Array<JsonValue>, inputValues?: { [key in string]: JsonValue }, };
export type SeatRole = "writer" | "observer";
export type Via = "share" | "document" | "project";
export type AgentPresence = { id: string, label: string, via: Via, inviterName: string, paused: boolean, activity: string, layerIds: Array<string>, };
export type Member = { id: string, userId: string, name: string, role: SeatRole, color: string, opVersion: string, presenceVersion: number, agent?: AgentPresence, };
export type Named = { id: string, name: string, };
export type StepKind = "edit" | "undo" | "redo" | "revert" | "restore" | "restyle";
export type StepInfo = { revision: number, label: string, kind: StepKind, at: string, actor: string, author: Named, agent?: Named, changedIds: Array<string>, name?: string, };
export type TextLine = { top: number, height: number, carets: Array<[number, number]>, };
export type Fragment = { id: string, w: number, h: number, svg: string, blend?: string, childClip?: string, fixed?: { x: number, y: number, }, text?: { height: number, lines: Array<TextLine>, }, };
export type Warning = { code: string, layerId: string, message: string, };
export type KeptField = { layerId: string, field?: string, };
export type UndoState = { undo: string | null, redo: string | null, };
export type Point = { x: number, y: number, };
export type ClaimKind = "transform" | "text";
export type ClaimTarget = { kind: ClaimKind, collection: string, ids: Array<string>, field?: string, param?: string, };
export type ClaimAction = "acquire" | "renew" | "release";
export type ClaimReason = "claimed" | "claim-limit" | "claim-lost" | "view-only" | "target-gone" | "invalid-target" | "released";
export type Claim = { id: string, owner: string, name: string, target: ClaimTarget, expiresAt: number, };
export type ClientFrame = { "t": "join", editorVersion?: number, } | { "t": "edit", editId: string, label: string, edit: Edit, } | { "t": "undo", editId: string, } | { "t": "redo", editId: string, } | { "t": "paint", ids: Array<string>, } | { "t": "draft", seq: number, edit: Edit, carets?: string, } | { "t": "checks" } | { "t": "preview", revision: number | null, } | { "t": "presence", cursor: Point | null, selection: Array<string>, } | { "t": "claim", requestId: string, action: ClaimAction, target?: ClaimTarget, claimId?: string, } | { "t": "pause-agent", id: string, paused: boolean, };
export type ServerFrame = { "t": "join-ack", you: Member, roster: Array<Member>, claims: Array<Claim>, document: DocumentState, toolId: string, brief: JsonValue, undo: UndoState, } | { "t": "step", step: StepInfo, layers: Array<PlacedRow>, removedIds: Array<string>, inputs?: { [key in string]: JsonValue }, repaint: Array<string>, memberId?: string, editId?: string, } | { "t": "ack", editId: string, revision: number, changed: boolean, idMap: { [key in string]: string }, kept: Array<KeptField>, } | { "t": "refused", editId: string, code: string, message: string, retry: boolean, } | { "t": "paint", revision: number, fragments: Array<Fragment>, } | { "t": "draft", seq: number, fragments: Array<Fragment>, } | { "t": "checks", revision: number, warnings: Array<Warning>, } | { "t": "preview", document: DocumentState, } | { "t": "restyle", brief: JsonValue, } | { "t": "undo-state", undo: UndoState, } | { "t": "peer-join", member: Member, } | { "t": "peer-update", member: Member, } | { "t": "peer-leave", id: string, } | { "t": "presence", id: string, cursor: Point | null, selection: Array<string>, } | { "t": "claim-result", requestId: string, claim?: Claim, reason?: ClaimReason, blockedBy?: string, } | { "t": "claims", claims: Array<Claim>, } | { "t": "error", code: string, message: string, };
