/** Mentions are plain `@Name` in a comment's text, and the ids travel beside it. */

export interface Named {
  id: string;
  name: string;
}

const WORD = /[\p{L}\p{N}]/u;

/** Cuts a text at its mentions. The longest name wins, and of equal names the first. */
export function splitAtMentions<Who extends Named>(
  text: string,
  names: readonly Who[],
): { at: number; text: string; who?: Who }[] {
  const longestFirst = names.toSorted((a, b) => b.name.length - a.name.length);
  const parts = [];
  let done = 0;
  for (const { index } of text.matchAll(/(?<![\p{L}\p{N}])@/gu)) {
    const isHere = ({ name }: Named) =>
      text.slice(index + 1, index + 1 + name.length).toLowerCase() === name.toLowerCase() &&
      !WORD.test(text.charAt(index + 1 + name.length));
    const who = index < done ? undefined : longestFirst.find(isHere);
    if (!who) continue;
    const end = index + 1 + who.name.length;
    parts.push({ at: done, text: text.slice(done, index) }, { at: index, text: text.slice(index, end), who });
    done = end;
  }
  return [...parts, { at: done, text: text.slice(done) }].filter((part) => part.text);
}

export function mentionedIds(text: string, names: readonly Named[]): string[] {
  return [...new Set(splitAtMentions(text, names).flatMap(({ who }) => who?.id ?? []))];
}

/** Whom the `@…` that ends at the caret could mean, and where it starts. */
export function completions<Who extends Named>(textBeforeCaret: string, names: readonly Who[]): { from: number; matches: Who[] } {
  const begun = /(?<![\p{L}\p{N}])@([^@\n]*)$/u.exec(textBeforeCaret);
  const typed = ` ${begun?.[1]?.toLowerCase()}`;
  return { from: begun?.index ?? 0, matches: begun ? names.filter(({ name }) => ` ${name.toLowerCase()}`.includes(typed)) : [] };
}
