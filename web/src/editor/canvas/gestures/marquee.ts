import { rectBetween } from "../../geometry";
import { layersWithin } from "../hit-test";
import type { Gesture, Pointer, Stage } from "../stage";

export function marquee({ session, marks }: Stage, from: Pointer): Gesture {
  const before = session.state.selection;
  return {
    name: "marquee",
    move({ point, shift }) {
      const rect = rectBetween(from.point, point);
      marks.setState({ marquee: rect });
      session.select([...(shift ? before : []), ...layersWithin(session.state, rect)]);
    },
    cancel: () => session.select(before),
  };
}
