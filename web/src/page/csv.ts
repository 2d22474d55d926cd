/** What a spreadsheet takes as the start of a formula, also after white space. */
const FORMULA_START = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;

function cell(text: string): string {
  return `"${(FORMULA_START.test(text) ? `'${text}` : text).replaceAll('"', '""')}"`;
}

/** With the byte order mark and line ends that Excel needs to read UTF-8. Every cell stays text. */
export function toCsv(rows: string[][]): string {
  return `\uFEFF${rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("")}`;
}
