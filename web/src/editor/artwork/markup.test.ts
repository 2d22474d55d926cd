import { expect, test } from "vitest";
import { readMarkup } from "./markup";

test("markup is read as a tree, with its definitions by id and its words unescaped", () => {
  const { tags, byId } = readMarkup(
    '<defs><clipPath id="e1"><path d="M0 0Z"/></clipPath></defs>' +
      '<g clip-path="url(#e1)"><image href="/a/?b&amp;c"/><text xml:space="preserve"> &lt;g&gt; &amp;lt; &quot;/</text></g><path/>',
  );
  expect(tags.map(({ name }) => name)).toEqual(["defs", "g", "path"]);
  expect(byId.get("e1")?.children).toMatchObject([{ name: "path", attributes: { d: "M0 0Z" } }]);
  expect(tags[1]?.children).toMatchObject([{ attributes: { href: "/a/?b&c" } }, { name: "text", text: ' <g> &lt; "/' }]);
});
