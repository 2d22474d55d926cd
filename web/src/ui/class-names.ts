export function cx(...names: (string | false | null | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}

/** React Aria's props, with `className` narrowed to a string so that it can be joined to ours. */
export type Styled<Props> = Omit<Props, "className"> & { className?: string };
