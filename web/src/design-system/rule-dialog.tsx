import { useState } from "react";
import { FormDialog } from "../page/form";
import { Select, TextField } from "../ui";
import type { Editing, HouseRule } from "./design-system";
import { RuleFields } from "./rule-fields";
import { demandOf, isChecked, KINDS, type RuleParameters } from "./rule-kinds";

function unusedId(rules: HouseRule[], number = 1): string {
  return rules.some(({ id }) => id === `rule-${number}`) ? unusedId(rules, number + 1) : `rule-${number}`;
}

export function RuleDialog({ rule, editing, onClose }: { rule?: HouseRule; editing: Editing; onClose: () => void }) {
  const [label, setLabel] = useState(rule?.label ?? "");
  const [requirement, setRequirement] = useState(rule?.requirement ?? "");
  const [kind, setKind] = useState(rule?.kind ?? "advice");
  // For each kind, so that looking at another loses nothing. A stored rule that is not checked starts afresh.
  const [drafts, setDrafts] = useState<Record<string, RuleParameters>>(() =>
    rule && (demandOf(rule, editing.brief) || !isChecked(rule.kind)) ? { [rule.kind]: rule.parameters } : {},
  );
  const checked = KINDS.find(({ id }) => id === kind && isChecked(id));
  const parameters = drafts[kind] ?? checked?.parameters ?? {};

  function submit() {
    const rules = editing.source.houseRules;
    const saved = {
      id: rule?.id ?? unusedId(rules),
      kind,
      label: label.trim() || (checked?.label ?? ""),
      requirement,
      parameters,
    };
    return editing.save({ houseRules: rule ? rules.with(rules.indexOf(rule), saved) : [...rules, saved] });
  }

  return (
    <FormDialog title={rule ? "Edit rule" : "New house rule"} size="medium" action="Save" onSubmit={submit} onClose={onClose}>
      <Select label="Kind" options={KINDS} placeholder={kind} value={kind} onChange={setKind} />
      <RuleFields
        key={kind}
        kind={kind}
        editing={editing}
        parameters={parameters}
        onChange={(changed) => setDrafts({ ...drafts, [kind]: changed })}
      />
      <TextField
        label="Title"
        placeholder={checked?.label ?? "Sentence case"}
        description={checked && "Warnings call the rule by this."}
        value={label}
        onChange={setLabel}
        isRequired={!checked}
        maxLength={120}
      />
      <TextField
        label={checked ? "Note for agents" : "What it asks for"}
        rows={checked ? 2 : 3}
        value={requirement}
        onChange={setRequirement}
      />
    </FormDialog>
  );
}
