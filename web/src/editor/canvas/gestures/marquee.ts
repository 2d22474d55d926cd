import { rectBetween } from "../../geometry";
import { layersWithin } from "../hit-test";
import type { Gesture, Pointer, Stage } from "../stage";

export function marquee({ room, marks }: Stage, from: Pointer): Gesture {
  const before = room.state.selection;
  return {
    name: "marquee",
    move({ point, shift }) {
      const rect = rectBetween(from.point, point);
      marks.setState({ marquee: rect });
      room.select([...(shift ? before : []), ...layersWithin(room, rect)]);
    },
    cancel: () => room.select(before),
  };
}
