/** The markup that Ctrl+B, Ctrl+I and Ctrl+U put around selected words. */
export const EMPHASES: Record<string, readonly [open: string, close: string]> = {
  b: ["**", "**"],
  i: ["_", "_"],
  u: ["{u|", "}"],
};

/** Replaces `start` to `end` with `text`, then selects `select`. */
export interface Replacement {
  start: number;
  end: number;
  text: string;
  select: [number, number];
}

/** Puts markup around a range, or takes it away if it is there. Markup holds within one line, and not around spaces. */
export function toggleEmphasis(text: string, from: number, to: number, [open, close]: readonly [string, string]): Replacement {
  // The markers take no room on screen, so a selection may or may not have taken them in.
  const start = text.startsWith(open, from) ? from + open.length : from;
  const end = text.slice(start, to).endsWith(close) ? to - close.length : to;
  const words = text.slice(start, end);
  if (text.slice(0, start).endsWith(open) && text.startsWith(close, end)) {
    const bare = words.replaceAll(`${close}\n${open}`, "\n");
    return {
      start: start - open.length,
      end: end + close.length,
      text: bare,
      select: [start - open.length, start - open.length + bare.length],
    };
  }
  const marked = text.slice(from, to).replace(/\S(.*\S)?/g, (line) => open + line + close);
  return { start: from, end: to, text: marked, select: [from + marked.search(/\S|$/), from + marked.trimEnd().length] };
}
