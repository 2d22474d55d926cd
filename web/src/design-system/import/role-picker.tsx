import { ChevronDown } from "lucide-react";
import { useState } from "react";
import { Button, ListBox, ListBoxItem } from "react-aria-components";
import type { Schemas } from "../../api/client";
import { Badge, count, DialogTrigger, Popover, SearchField } from "../../ui";
import styles from "./import.module.css";

const MAX_LISTED = 80;

interface RolePickerProps {
  label: string;
  kind: "colour" | "font";
  role: Schemas["TokenRole"];
  tokens: Schemas["NamedValue"][];
  /** Gives `{a.token}`, or a colour or a family as it was typed. */
  onPick: (written: string) => void;
}

/** Shows what fills a role, and offers the other tokens of its kind. */
export function RolePicker({ label, kind, role, tokens, onPick }: RolePickerProps) {
  const token = role.token?.replace(/\.\$root$/, "");
  return (
    <DialogTrigger>
      <Button className={styles.role}>
        <Sample kind={kind} value={role.value} />
        <span>
          <strong>{label}</strong>
          <small title={token}>{role.standIn ? "None found" : kind === "font" ? role.value : token}</small>
        </span>
        {role.standIn ? <Badge tone="warning">Stand-in</Badge> : kind === "colour" && <code>{role.value}</code>}
        <ChevronDown aria-hidden />
      </Button>
      <Popover label={`${label} ${kind}`} placement="bottom end" className={styles.choices}>
        {({ close }) => (
          <Choices
            kind={kind}
            tokens={tokens}
            onPick={(written) => {
              onPick(written);
              close();
            }}
          />
        )}
      </Popover>
    </DialogTrigger>
  );
}

function Sample({ kind, value }: { kind: RolePickerProps["kind"]; value: string | null }) {
  return (
    <i aria-hidden className={styles.sample} style={kind === "colour" ? { background: value ?? undefined } : undefined}>
      {kind === "font" && "Aa"}
    </i>
  );
}

function Choices({ kind, tokens, onPick }: Pick<RolePickerProps, "kind" | "tokens" | "onPick">) {
  const [typed, setTyped] = useState("");
  const text = typed.trim();
  const words = text.toLowerCase().split(/\s+/);
  const found = tokens.filter(({ path, value }) =>
    words.every((word) => path.toLowerCase().includes(word) || value.toLowerCase().startsWith(word)),
  );
  const isValue = kind === "font" ? text !== "" : /^#([\da-f]{3}){1,2}$/i.test(text);
  const choices = [
    ...found.slice(0, MAX_LISTED).map(({ path, value }) => ({ id: `{${path}}`, label: path, value })),
    ...(isValue ? [{ id: text, label: `Use this ${kind}`, value: text }] : []),
  ];
  return (
    <>
      <SearchField
        dense
        autoFocus
        label={kind === "font" ? "Search, or type a family" : "Search, or type a hex colour"}
        value={typed}
        onChange={setTyped}
        onSubmit={() => choices[0] && onPick(choices[0].id)}
      />
      <ListBox aria-label="Tokens" items={choices} onAction={(id) => onPick(String(id))}>
        {({ label, value }) => (
          <ListBoxItem textValue={label} className={styles.choice}>
            <Sample kind={kind} value={value} />
            <span>{label}</span>
            <code>{value}</code>
          </ListBoxItem>
        )}
      </ListBox>
      <small role="status">
        {found.length > MAX_LISTED
          ? `${MAX_LISTED} of ${count(found.length, kind)}. Search for the others.`
          : count(found.length, kind)}
      </small>
    </>
  );
}
