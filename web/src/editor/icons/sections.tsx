import { Shapes } from "lucide-react";
import { FIELDS } from "../../generated/fields";
import { Button, capitalized, DialogTrigger, Popover } from "../../ui";
import { CommitField } from "../panels/controls/commit-field";
import { Section } from "../panels/controls/section";
import { ColorFieldControl } from "../panels/properties/fields";
import type { Subject } from "../panels/properties/subject";
import { IconPicker, iconLabel } from "./icon-picker";

export function IconSection({ subject }: { subject: Subject }) {
  const name = subject.value("icon");
  const label = name === null ? "Mixed" : capitalized(iconLabel(name));
  return (
    <Section title="Drawing">
      <DialogTrigger>
        <Button dense icon={Shapes} aria-label={`Change icon: ${label}`} isDisabled={subject.isReadOnly}>
          {label}
        </Button>
        <Popover label="Icons" placement="left top" offset={20}>
          {({ close }) => (
            <IconPicker
              onPick={(icon) => {
                subject.set("icon", { icon });
                close();
              }}
            />
          )}
        </Popover>
      </DialogTrigger>
      <ColorFieldControl subject={subject} field="fg" label="Icon colour" />
    </Section>
  );
}

export function QrSection({ subject }: { subject: Subject }) {
  const text = subject.value("qr");
  function commit(typed: string) {
    if (typed.trim()) subject.set("text", { qr: typed.trim() });
    else subject.room.notify("A QR code needs an address or a text.");
  }
  return (
    <Section title="Contents">
      <CommitField
        label="Address or text"
        rows={2}
        maxLength={FIELDS.qr.maxLength}
        placeholder={text === null ? "Mixed" : undefined}
        isReadOnly={subject.isReadOnly}
        value={text ?? ""}
        onCommit={commit}
      />
      <ColorFieldControl subject={subject} field="fg" label="Code colour" />
    </Section>
  );
}
