import { Pencil, Plus, Trash2 } from "lucide-react";
import { act } from "../api/actions";
import { ActionsMenu } from "../page/actions-menu";
import { showDialog } from "../page/dialogs";
import { Card, Muted, Row, Section, Setting } from "../page/page";
import { Badge, Button, MenuItem } from "../ui";
import type { Brief, Editing, HouseRule } from "./design-system";
import { RuleDialog } from "./rule-dialog";
import { demandOf, isChecked } from "./rule-kinds";

export function HouseRules(editing: Editing) {
  const { source, brief, canChange, save } = editing;
  const edit = (rule?: HouseRule) => showDialog((close) => <RuleDialog rule={rule} editing={editing} onClose={close} />);
  const remove = (rule: HouseRule) => act(() => save({ houseRules: source.houseRules.filter((other) => other !== rule) }));
  const add = canChange && (
    <Button icon={Plus} onPress={() => edit()}>
      New rule
    </Button>
  );
  return (
    <Section
      title="House rules"
      description="Agents read these, and every design in the project is checked against them."
      actions={add}
    >
      <Card>
        {source.houseRules.length === 0 && <Muted>None yet. A rule might be “Every slide shows the logo”.</Muted>}
        {source.houseRules.map((rule) => (
          <Setting
            key={rule.id}
            title={rule.label}
            description={[demandOf(rule, brief), rule.requirement].filter(Boolean).join(" ")}
          >
            <Row>
              <Status rule={rule} brief={brief} />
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

function Status({ rule, brief }: { rule: HouseRule; brief: Brief }) {
  if (demandOf(rule, brief)) return <Badge tone="accent">Checked</Badge>;
  if (!isChecked(rule.kind)) return <Badge tone="neutral">Guidance</Badge>;
  return (
    <Badge tone="warning">{rule.parameters.assets ? "Not checked: its asset has gone" : "Not checked until it is edited"}</Badge>
  );
}
