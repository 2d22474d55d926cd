import { expect, test } from "vitest";
import { returnPath } from "./return-path";

const ORIGIN = "https://easel.example.com";

test("a page of this server is kept whole", () => {
  expect(returnPath("/admin?x=1#/agents", ORIGIN)).toBe("/admin?x=1#/agents");
});

test.each([
  null,
  "https://other.example.com/",
  "//other.example.com",
  "/\\other.example.com",
  "/.//other.example.com",
  "javascript:void 0",
  "http://",
])("%s leads home", (target) => expect(returnPath(target, ORIGIN)).toBe("/"));
