import { expect, test } from "vitest";
import { plainTextOf } from "../text/model";
import { pastedContent } from "./clipboard-content";

const SVG = `<svg xmlns="http://www.w3.org/2000/svg"><rect width="1" height="1"/></svg>`;

test.each([
  ["Word's words and their picture", { html: "<p>Plan</p>", plain: "Plan", file: "image.png" }, "Plan"],
  ["plain words and their picture", { plain: "Plan: May", file: "image.png" }, "Plan: May"],
  [
    "a browser's picture",
    { html: `<img src="https://a.test/cat" alt="A cat">`, plain: "A cat", file: "image.png" },
    ["image.png"],
  ],
  ["a picture and its address", { plain: "https://a.test/cat", file: "image.png" }, ["image.png"]],
  ["a screenshot", { file: "image.png" }, ["image.png"]],
  ["a file and its name", { plain: "My cat", file: "My cat.jpg" }, ["My cat.jpg"]],
  ["a file and its path", { plain: "C:\\Cats\\a.heic\r\n", file: "a.heic" }, ["a.heic"]],
  [
    "SVG from a code editor",
    { plain: `\ufeff<?xml version="1.0"?>\n<!-- a > b -->\n${SVG}\n`, html: "<p>svg</p>" },
    ["Drawing.svg"],
  ],
  ["SVG with a DOCTYPE", { plain: `<!DOCTYPE svg PUBLIC "a" "b" [<!ENTITY c "d">]><!-- e -->${SVG}` }, ["Drawing.svg"]],
  ["words about SVG", { plain: "<svg> starts a drawing" }, "<svg> starts a drawing"],
  ["blank lines around words", { plain: "\r\n  a\r\n\r\nb\r\n" }, "  a\n\nb"],
  ["Excel's cells and their picture", { plain: "a\t1\r\n", file: "image.png" }, { data: "a\t1\r\n" }],
  ["only white space", { plain: " \n" }, undefined],
])("%s", (_, { html = "", plain = "", file }: { html?: string; plain?: string; file?: string }, expected) => {
  const content = pastedContent({
    getData: (type) => (type === "text/html" ? html : plain),
    files: file ? [new File([], file)] : [],
  });
  const { files, table, words } = { files: undefined, table: undefined, words: undefined, ...content };
  expect(files?.map(({ name }) => name) ?? table ?? (words && plainTextOf(words))).toEqual(expected);
});
