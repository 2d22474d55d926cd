import { Check, Copy } from "lucide-react";
import { type ComponentProps, useEffect, useState } from "react";
import { Button, IconButton } from "./button";
import styles from "./copy.module.css";
import { TextField } from "./field";
import { toastError } from "./toast";

function useCopy(text: string) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 2000);
    return () => clearTimeout(timer);
  }, [copied]);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      toastError("The browser did not allow copying. Select the text and copy it yourself.");
    }
  }
  return { copied, copy };
}

export function CopyButton({ text, children = "Copy", ...props }: ComponentProps<typeof Button> & { text: string }) {
  const { copied, copy } = useCopy(text);
  return (
    <Button {...props} icon={copied ? Check : Copy} onPress={copy}>
      {copied ? "Copied" : children}
    </Button>
  );
}

/** A read-only value to paste elsewhere. With `rows`, several lines. */
export function CopyField({
  label,
  value,
  rows,
  hideLabel,
}: {
  label: string;
  value: string;
  rows?: number;
  hideLabel?: boolean;
}) {
  const { copied, copy } = useCopy(value);
  return (
    <div className={styles.copy}>
      <TextField
        label={label}
        hideLabel={hideLabel}
        value={value}
        rows={rows}
        isReadOnly
        onFocus={(event) => (event.target as HTMLInputElement).select()}
      />
      <IconButton
        icon={copied ? Check : Copy}
        label={copied ? "Copied" : `Copy ${label}`}
        dense
        className={styles.button}
        onPress={copy}
      />
    </div>
  );
}
