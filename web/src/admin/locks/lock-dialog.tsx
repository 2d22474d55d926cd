import { useState } from "react";
import { FormDialog, splitList } from "../../page/form";
import { Columns } from "../../page/page";
import type { Tool } from "../../tools/tools";
import { Select, TextField } from "../../ui";
import { ANY, LEVELS, type Lock, parseValue, valueText } from "./rules";

interface LockDialogProps {
  tool: Tool;
  lock?: Lock;
  onSubmit: (lock: Lock) => Promise<unknown>;
  onClose: () => void;
}

export function LockDialog({ tool, lock, onSubmit, onClose }: LockDialogProps) {
  const [inputId, setInputId] = useState(lock?.input ?? tool.inputs[0]?.id ?? ANY);
  const [level, setLevel] = useState(lock?.level ?? "locked");
  const [groups, setGroups] = useState(lock?.groups.filter((group) => group !== ANY).join(", ") ?? "");
  const [value, setValue] = useState(valueText(lock?.value));
  const [allow, setAllow] = useState(lock?.allow?.map(valueText).join("\n") ?? "");
  const input = tool.inputs.find(({ id }) => id === inputId);
  const takesValue = input !== undefined && (level === "locked" || level === "hidden");
  const options = input?.options && `The tool offers ${input.options.map((option) => option.value).join(", ")}.`;

  async function submit() {
    const named = splitList(groups);
    const allowed = allow.split("\n").flatMap((line) => line.trim() || []);
    await onSubmit({
      input: inputId,
      level,
      groups: named.length > 0 ? named : [ANY],
      value: takesValue && value !== "" ? parseValue(input, value) : undefined,
      allow: level === "choice" ? allowed.map((text) => parseValue(input, text)) : undefined,
    });
  }

  return (
    <FormDialog title={lock ? "Edit rule" : `New rule for ${tool.name}`} action="Save" onSubmit={submit} onClose={onClose}>
      <Columns>
        <Select
          label="Input"
          options={[...tool.inputs.map(({ id, label }) => ({ id, label: label ?? id })), { id: ANY, label: "Every other input" }]}
          value={inputId}
          onChange={setInputId}
        />
        <Select label="Access" options={LEVELS} value={level} onChange={setLevel} />
      </Columns>
      <TextField
        label="Groups"
        placeholder="Everyone"
        description="Separate several with commas."
        value={groups}
        onChange={setGroups}
      />
      {takesValue && (
        <TextField
          label="Fixed value"
          placeholder="The tool’s default"
          description={options ?? "What their new documents start with."}
          value={value}
          onChange={setValue}
        />
      )}
      {level === "choice" && (
        <TextField
          label="Allowed values, one a line"
          rows={4}
          description={options}
          value={allow}
          onChange={setAllow}
          isRequired
        />
      )}
    </FormDialog>
  );
}
