import { describe, expect, it } from "vitest";
import { formatGradient, parseGradient, withAddedStop } from "./gradient";

function parsed(notation: string) {
  const gradient = parseGradient(notation);
  if (!gradient) throw new Error(`${notation} did not parse`);
  return gradient;
}

describe("gradient notation", () => {
  it.each(["lin_90_ff8800-0_202040-100", "rad.oklch.longer_0_ff880080-10_navy-90", "con_45_000000-0_ffffff-50_000000-100"])(
    "writes %s back unchanged",
    (notation) => {
      expect(formatGradient(parsed(notation))).toBe(notation);
    },
  );

  it("fills in a missing angle and spreads stops evenly", () => {
    expect(formatGradient(parsed("lin_000000_#123456_white"))).toBe("lin_180_000000-0_123456-50_white-100");
  });

  it.each(["", "wave_90_000-0_fff-100", "lin_ff0000"])("reads %j as no gradient", (notation) => {
    expect(parseGradient(notation)).toBeNull();
  });

  it("adds a stop in the widest gap", () => {
    expect(formatGradient(withAddedStop(parsed("lin_90_111111-0_222222-20_333333-100")))).toBe(
      "lin_90_111111-0_222222-20_222222-60_333333-100",
    );
  });
});
