const MAX_ENTRIES = 4000;

/** Remembers what `read` makes of each text. Slides repeat their shapes and their type, so most texts have been read before. */
export function memo<Value extends object | string>(read: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    let value = known.get(text);
    if (value !== undefined) return value;
    if (known.size === MAX_ENTRIES) known.clear();
    value = read(text);
    known.set(text, value);
    return value;
  };
}
