import { useState } from "react";
import { FormDialog } from "../page/form";
import { Select, TextField } from "../ui";
import type { Color, Editing } from "./design-system";
import styles from "./design-system.module.css";
import { aliasIn, aliasOf, withColor } from "./set-color";

const UNLINKED = "unlinked";

function problemWith(text: string): string | null {
  if (aliasIn(text)) return null;
  // A browser closes what is left open, and so would accept it.
  if (text.split("(").length > text.split(")").length) return "A closing bracket is missing.";
  return CSS.supports("color", text) ? null : "This is not a colour. Try one such as #1a2b3c or rgb(26, 43, 60).";
}

export function ColorDialog({ color, editing, onClose }: { color: Color; editing: Editing; onClose: () => void }) {
  const { source, brief, save } = editing;
  const storedAlias = aliasOf(source.tokens, brief.theme, color.path);
  const stored = storedAlias ? `{${storedAlias}}` : color.value;
  const [value, setValue] = useState(stored);
  const written = value.trim().replace(/^([\da-f]{6})$/i, "#$1");
  const alias = aliasIn(written);
  const shown = brief.colors.find(({ path }) => path === alias)?.value ?? (alias ? color.value : written);
  const targets = brief.colors
    .filter(({ path }) => path !== color.path && aliasOf(source.tokens, brief.theme, path) !== color.path)
    .map(({ path, value }) => ({
      id: `{${path}}`,
      label: path,
      adornment: <i className={styles.dot} style={{ backgroundColor: value }} />,
    }));

  async function submit() {
    const problem = problemWith(written);
    if (problem) throw new Error(problem);
    if (written !== stored) await save({ tokens: withColor(source.tokens, brief.theme, color.path, written) });
  }

  return (
    <FormDialog title={`Change ${color.path}`} action="Save" onSubmit={submit} onClose={onClose}>
      <div className={styles.picker}>
        <input
          type="color"
          aria-label="Pick a colour"
          value={/^#[\da-f]{6}/i.exec(shown)?.[0] ?? color.value.slice(0, 7)}
          onChange={(event) => setValue(event.target.value)}
        />
        <TextField
          label="Colour"
          description="Hex, rgb(), hsl(), oklch(), or another token in braces."
          value={value}
          onChange={setValue}
          isRequired
          autoFocus
        />
      </div>
      <Select
        label="Linked to"
        description={alias ? `It changes whenever ${alias} does.` : "Link it to another token, and it follows that one."}
        options={[{ id: UNLINKED, label: "No other token" }, ...targets]}
        placeholder={alias}
        value={alias ? written : UNLINKED}
        onChange={(id) => setValue(id === UNLINKED ? shown : id)}
      />
    </FormDialog>
  );
}
