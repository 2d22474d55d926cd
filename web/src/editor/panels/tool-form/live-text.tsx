import { type ComponentProps, useEffect, useRef, useState } from "react";
import { TextField } from "../../../ui";

const PAUSE_MS = 350;

interface LiveTextProps extends Omit<ComponentProps<typeof TextField>, "value" | "onChange"> {
  value: string;
  /** Says why a text cannot be saved yet. */
  problemWith?(text: string): string | null;
  onChange(text: string): void;
}

/** A text field that saves at each pause in the typing, so that the picture keeps up without a step for every letter. */
export function LiveText({ value, problemWith, onChange, ...props }: LiveTextProps) {
  const [typed, setTyped] = useState<string | null>(null);
  const problem = typed === null ? null : (problemWith?.(typed) ?? null);
  const save = useRef(() => {});
  useEffect(() => {
    save.current = () => {
      if (typed === null || problem) return;
      if (typed !== value) onChange(typed);
      save.current = () => {};
      setTyped(null);
    };
  });
  useEffect(() => {
    const timer = typed === null ? undefined : setTimeout(() => save.current(), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  useEffect(() => () => save.current(), []);
  return (
    <TextField
      {...props}
      dense
      value={typed ?? value}
      onChange={setTyped}
      onBlur={() => save.current()}
      validationBehavior="aria"
      validate={() => problem}
    />
  );
}
