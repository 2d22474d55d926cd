export * from "./cells";
export { RoomContext, useEditor, useRoom } from "./context";
export { Guess, keyOnTop } from "./guess";
export { newLayerId, randomId } from "./ids";
export { LayerTree } from "./layer-tree";
export { endsOf } from "./line-ends";
export { lockAgainst, lockedMessage, lockOn } from "./locks";
export { isMastersPage, mastersPageOf, storedPageOf } from "./masters-page";
export { refusalFor } from "./own-refusals";
export { RoomClient } from "./room-client";
export {
  boxOf,
  copyOf,
  hasLayout,
  inPaintOrder,
  isArtboard,
  isBox,
  isConnector,
  isGroup,
  isLine,
  isMaster,
  isPainted,
  movedBy,
  plainFields,
  referencesOf,
} from "./rows";
export { wordsOfEdits } from "./set-aside";
export { insertion } from "./slide-order";
export {
  type AssetScope,
  type CommentAnchor,
  type EditorState,
  isLive,
  type KeptWords,
  NO_DRAFT,
  namedPages,
  type Refusal,
  type Spot,
  shownRow,
  type Tool,
  type Typing,
  type WaitingPicture,
} from "./state";
export { type TextChange, textAt } from "./texts";
export type * from "./types";
export type { WaitingEdit } from "./waiting-edit";
