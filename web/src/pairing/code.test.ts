import { expect, test } from "vitest";
import { readCode } from "./code";

test.each(["52817-K70F-1XMB", " 52817 k7of lxmb ", "52817–K7OF–IXMB", "52817K70F1XMB"])("%s is the same code", (typed) => {
  expect(readCode(typed)).toEqual({ port: 52817, secret: "K70F1XMB" });
});

test.each(["", "K7QF-9XMB", "80-K7QF-9XMB", "1023-K7QF-9XMB", "65536-K7QF-9XMB", "52817-K7QF-9XMB1", "52817-K7QF-9XMU"])(
  "%j is no code",
  (typed) => expect(readCode(typed)).toBeUndefined(),
);
