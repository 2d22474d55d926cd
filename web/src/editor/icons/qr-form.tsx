import { useState } from "react";
import { FIELDS } from "../../generated/fields";
import { Button, TextField } from "../../ui";
import styles from "./qr-form.module.css";

export function QrForm({ onSubmit }: { onSubmit(text: string): void }) {
  const [text, setText] = useState("");
  return (
    <form
      className={styles.form}
      onSubmit={(event) => {
        event.preventDefault();
        if (text.trim()) onSubmit(text.trim());
      }}
    >
      <TextField
        dense
        autoFocus
        label="Address or text"
        placeholder="https://example.com"
        maxLength={FIELDS.qr.maxLength}
        value={text}
        onChange={setText}
      />
      <Button dense type="submit" variant="primary" isDisabled={!text.trim()}>
        Add
      </Button>
    </form>
  );
}
