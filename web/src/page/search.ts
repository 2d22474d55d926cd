/** Whether every word of `query` occurs somewhere in `texts`, in any case. */
export function matches(query: string, ...texts: (string | null | undefined)[]): boolean {
  const haystack = texts.join("\n").toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}
