import { expect, test } from "vitest";
import { completions, mentionedIds, splitAtMentions } from "./mentions";

const NAMES = [
  { id: "layout", name: "Layout" },
  { id: "agent", name: "Layout agent" },
  { id: "twin", name: "Layout agent" },
  { id: "odd", name: "R&D (@Layout)" },
];

test("the longest whole name is the one that is mentioned, in any case", () => {
  expect(mentionedIds("@layout AGENT, ask @Layout. Thanks, @Layout agent", NAMES)).toEqual(["agent", "layout"]);
  expect(mentionedIds("@R&D (@Layout) knows", NAMES)).toEqual(["odd"]);
});

test("an address or the start of a longer word mentions nobody", () => {
  expect(mentionedIds("team@layout.example and @Layouts", NAMES)).toEqual([]);
});

test("the parts make up the text", () => {
  const parts = splitAtMentions("Ask @Layout agent <b>now</b>", NAMES);
  expect(parts.map(({ text }) => text)).toEqual(["Ask ", "@Layout agent", " <b>now</b>"]);
});

test("a name is completed from the start of any of its words, until it is finished", () => {
  const offered = (text: string) => completions(text, NAMES).matches.map(({ id }) => id);
  expect(offered("Ask @")).toHaveLength(4);
  expect(offered("Ask @ag")).toEqual(["agent", "twin"]);
  expect([offered("Ask @Layout agent "), offered("team@la"), offered("Ask")]).toEqual([[], [], []]);
});
