import { minus, panBy } from "../../geometry";
import type { Gesture, Pointer, Stage } from "../stage";

export function panning({ session }: Stage, from: Pointer): Gesture {
  let last = from.screen;
  return {
    name: "panning",
    move({ screen }) {
      session.setCamera(panBy(session.state.camera, minus(last, screen)));
      last = screen;
    },
  };
}
