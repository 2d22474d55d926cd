import type { Operation } from "../../generated/edit";
import type { Row } from "../../generated/fields";
import type { ClientFrame, Fragment, PageList, ServerFrame } from "../../generated/protocol";

export type { Edit, Operation, Patch, RowChanges } from "../../generated/edit";
export type { Row } from "../../generated/fields";
export type {
  Claim,
  ClientFrame,
  Departure,
  DocumentState,
  Fragment,
  JsonValue,
  Member,
  MovedArtboard,
  PageList,
  PlacedRow,
  ServerFrame,
  StepInfo,
  TextLine,
  UndoState,
} from "../../generated/protocol";

export type Frame<Tag extends ServerFrame["t"]> = Extract<ServerFrame, { t: Tag }>;
export type Fields = Partial<Omit<Row, "id">>;
export type Page = PageList["list"][number];
export type Seen = Extract<ClientFrame, { t: "edit" }>["seen"];
export type TextGeometry = NonNullable<Fragment["text"]>;
export type Warning = Frame<"checks">["warnings"][number];

/** A place among siblings, or in a flow. With neither id it is the last. */
export type Anchor = Pick<Extract<Operation, { op: "reorder" }>, "beforeId" | "afterId">;

/** A place in a container's flow. */
export interface Slot {
  ownerId: string;
  anchor: Anchor;
}

/** How the room answered an edit, an undo or a redo. */
export type Outcome = Frame<"ack"> | Frame<"refused">;
