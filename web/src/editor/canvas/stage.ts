import { createStore, type StoreApi } from "zustand/vanilla";
import type { Axis, Guide, Point, Rect } from "../geometry";
import type { RoomClient } from "../room";

export type Side = "Top" | "Right" | "Bottom" | "Left";
/** A container's padding on one side, or its gap along one axis. `rank` gaps come before the one that is held. */
export type Spacing = { side: Side } | { axis: Axis; rank: number };

/** What the gesture under way draws over the artwork. */
export interface Marks {
  gesture?: Gesture["name"];
  marquee?: Rect;
  guides?: Guide[];
  /** Replaces the size under the selection, as with the angle while rotating. */
  readout?: string;
  /** The artboard or container that the dragged layers would land in, or the layers that a line would attach to. */
  targetIds?: string[];
  /** Where they would join a flow. */
  insertion?: [Point, Point];
  /** The gap or padding that is being dragged. */
  spacing?: Spacing;
  /** The layers that the selection frame goes around, when they are not the selected ones. */
  framedIds?: string[];
}

/** All that a gesture works with. */
export interface Stage {
  room: RoomClient;
  marks: StoreApi<Marks>;
}

export const createMarks = (): Stage["marks"] => createStore<Marks>(() => ({}));

export interface Pointer {
  /** In the viewport. */
  screen: Point;
  /** On the canvas. */
  point: Point;
  shift: boolean;
  alt: boolean;
  /** Ctrl, or Command on a Mac. */
  mod: boolean;
}

/** One state of the pointer between press and release. */
export interface Gesture {
  name: "pointing" | "panning" | "marquee" | "moving" | "resizing" | "rotating" | "drawing" | "spacing" | "cropping";
  /** The state that takes over now that the pointer is here, if one does. */
  next?(pointer: Pointer): Gesture | undefined;
  move?(pointer: Pointer): void;
  release?(pointer: Pointer): void;
  cancel?(): void;
}
