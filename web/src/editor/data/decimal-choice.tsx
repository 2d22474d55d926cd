import { Button } from "../../ui";
import { setDecimalMark } from "../commands";
import { useRoom, type Warning } from "../room";
import { cellsNamedIn, readingsOf } from "./warnings";

/** The two answers to an `ambiguous-number` warning. */
export function DecimalChoice({ warning, className }: { warning: Warning; className?: string }) {
  const room = useRoom();
  const readings = readingsOf(cellsNamedIn(warning)[0]?.words ?? "");
  return (
    <div className={className} style={{ display: "flex", gap: 6 }}>
      {([".", ","] as const).map((mark) => (
        <Button key={mark} dense onPress={() => setDecimalMark(room, warning.layerId, mark)}>
          {readings[mark]}
        </Button>
      ))}
    </div>
  );
}
