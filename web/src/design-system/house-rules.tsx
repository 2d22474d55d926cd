import { Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { act } from "../api/actions";
import { ActionsMenu } from "../page/actions-menu";
import { showDialog } from "../page/dialogs";
import { FormDialog, splitList } from "../page/form";
import { Card, Columns, Muted, Row, Section, Setting } from "../page/page";
import { Badge, Button, capitalized, MenuItem, Select, TextField } from "../ui";
import type { Editing, HouseRule } from "./design-system";

const KINDS = [
  { id: "advice", label: "Guidance", description: "Agents read it before they design" },
  { id: "text-weight", label: "Allowed weights", description: "Text styles take the nearest of these" },
  { id: "text-align", label: "Alignment", description: "Text styles are aligned this way" },
];
const TARGETS = [
  { id: "all", label: "All text" },
  { id: "headline", label: "Headlines" },
  { id: "body", label: "All but headlines" },
];
const ALIGNMENTS = ["left", "center", "right"].map((id) => ({ id, label: capitalized(id) }));

function effectOf({ kind, parameters: { target = "all", weights, align } }: HouseRule): string {
  if (kind === "text-weight") return `${TARGETS.find(({ id }) => id === target)?.label ?? target}: ${weights?.join(", ")}`;
  return kind === "text-align" ? `Aligned ${align}` : "Guidance";
}

export function HouseRules(editing: Editing) {
  const { source, canChange, save } = editing;
  const edit = (rule?: HouseRule) => showDialog((close) => <RuleDialog rule={rule} editing={editing} onClose={close} />);
  const remove = (rule: HouseRule) => act(() => save({ houseRules: source.houseRules.filter((other) => other !== rule) }));
  const add = canChange && (
    <Button icon={Plus} onPress={() => edit()}>
      New rule
    </Button>
  );
  return (
    <Section title="House rules" description="Every agent reads these with the design system." actions={add}>
      <Card>
        {source.houseRules.length === 0 && <Muted>None yet. A rule might be “Headlines are in sentence case”.</Muted>}
        {source.houseRules.map((rule) => (
          <Setting key={rule.id} title={rule.label} description={rule.requirement}>
            <Row>
              <Badge tone={rule.kind.startsWith("text-") ? "accent" : "neutral"}>{effectOf(rule)}</Badge>
              {canChange && (
                <ActionsMenu name={rule.label}>
                  <MenuItem icon={Pencil} onAction={() => edit(rule)}>
                    Edit
                  </MenuItem>
                  <MenuItem icon={Trash2} danger onAction={() => remove(rule)}>
                    Remove
                  </MenuItem>
                </ActionsMenu>
              )}
            </Row>
          </Setting>
        ))}
      </Card>
    </Section>
  );
}

function unusedId(rules: HouseRule[], number = 1): string {
  return rules.some(({ id }) => id === `rule-${number}`) ? unusedId(rules, number + 1) : `rule-${number}`;
}

function RuleDialog({ rule, editing: { source, save }, onClose }: { rule?: HouseRule; editing: Editing; onClose: () => void }) {
  const [label, setLabel] = useState(rule?.label ?? "");
  const [requirement, setRequirement] = useState(rule?.requirement ?? "");
  const [kind, setKind] = useState(rule?.kind ?? "advice");
  const [target, setTarget] = useState(rule?.parameters.target ?? "all");
  const [weights, setWeights] = useState(rule?.parameters.weights?.join(", ") ?? "400, 700");
  const [align, setAlign] = useState(rule?.parameters.align ?? "left");
  const [exempt, setExempt] = useState(rule?.parameters.exemptRoles?.join(", ") ?? "");

  function parameters(): HouseRule["parameters"] {
    if (kind === "text-weight") return { target, weights: splitList(weights) };
    if (kind === "text-align") return { align, exemptRoles: splitList(exempt) };
    return kind === rule?.kind ? rule.parameters : {};
  }

  function submit() {
    const rules = source.houseRules;
    const saved = { id: rule?.id ?? unusedId(rules), kind, label, requirement, parameters: parameters() };
    return save({ houseRules: rule ? rules.with(rules.indexOf(rule), saved) : [...rules, saved] });
  }

  return (
    <FormDialog title={rule ? "Edit rule" : "New house rule"} action="Save" onSubmit={submit} onClose={onClose}>
      <TextField label="Title" value={label} onChange={setLabel} isRequired autoFocus />
      <TextField label="What it asks for" rows={3} value={requirement} onChange={setRequirement} />
      <Select label="Kind" options={KINDS} placeholder={kind} value={kind} onChange={setKind} />
      {kind === "text-weight" && (
        <Columns>
          <Select label="Applies to" options={TARGETS} placeholder={target} value={target} onChange={setTarget} />
          <TextField label="Weights" value={weights} onChange={setWeights} isRequired />
        </Columns>
      )}
      {kind === "text-align" && (
        <Columns>
          <Select label="Align" options={ALIGNMENTS} value={align} onChange={setAlign} />
          <TextField label="Except these styles" placeholder="quote, number" value={exempt} onChange={setExempt} />
        </Columns>
      )}
    </FormDialog>
  );
}
