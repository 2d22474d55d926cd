import { expect, it } from "vitest";
import { toCsv } from "./csv";

it("quotes commas, quotes and line breaks", () => {
  expect(toCsv([["a,b", 'say "hi"'], ["two\nlines"]])).toBe('\uFEFF"a,b","say ""hi"""\r\n"two\nlines"\r\n');
});

it.each(["=1+1", "+1", "-1", "@SUM(A1)", "  =1", "\t1", "＝1"])("keeps %j from becoming a formula", (text) => {
  expect(toCsv([[text]])).toBe(`\uFEFF"'${text}"\r\n`);
});
