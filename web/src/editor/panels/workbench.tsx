import type { ReactNode } from "react";

/** The top bar and the side panels, around the canvas. */
export function Workbench({ children }: { children: ReactNode }) {
  return <main style={{ height: "100%" }}>{children}</main>;
}
