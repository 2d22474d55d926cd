import { ChevronDown, Pencil, RotateCcw } from "lucide-react";
import { Button, count, DialogTrigger, IconButton, Popover, Select } from "../../../ui";
import { ActionButton } from "../../actions/menus";
import {
  addFieldText,
  changeMaster,
  layerName,
  mastersOf,
  placeholdersFor,
  roleName,
  setRole,
  showMasters,
  TEXT_FIELDS,
} from "../../commands";
import { isArtboard, isConnector, isGroup, isMaster, type Row, useEditor } from "../../room";
import { ControlRow, Section } from "../controls/section";
import { MasterPicker } from "../slides/master-picker";
import styles from "./properties.module.css";
import type { Subject } from "./subject";

const ROLES = ["title", "subtitle", "body", "visual"];
/** No role has a space in it. */
const NO_ROLE = "no role";

/** What the selection has to do with masters: a slide's master, a master's slides, or a layer's placeholder. */
export function MasterSection({ subject }: { subject: Subject }) {
  const [first, ...others] = subject.rows;
  if (subject.rows.every(isArtboard)) return <ArtboardMaster subject={subject} />;
  return first && others.length === 0 && !isGroup(first) && !isConnector(first) && <Placeholder subject={subject} row={first} />;
}

function ArtboardMaster({ subject }: { subject: Subject }) {
  const { room, rows, isReadOnly } = subject;
  const layers = useEditor((state) => state.layers);
  const masters = new Set(rows.map((row) => mastersOf(layers, row)[0]));
  const [master] = masters.size === 1 ? masters : [];
  const [only] = rows.length === 1 ? rows : [];
  const none = rows.some(isMaster) ? "Based on no other" : "No master";
  const name = masters.size > 1 ? "Mixed" : master ? layerName(master, layers) : none;
  const actions = master && (
    <>
      <ActionButton dense action="resetToMaster" icon={RotateCcw} />
      <IconButton dense icon={Pencil} label="Edit the master" onPress={() => showMasters(room, master.id)} />
    </>
  );
  return (
    <Section title="Master" actions={actions}>
      <DialogTrigger>
        <Button dense aria-label={`Master: ${name}`} isDisabled={isReadOnly} className={styles.chooser}>
          <span>{name}</span>
          <ChevronDown aria-hidden />
        </Button>
        <Popover label="Choose a master" placement="left top">
          {({ close }) => (
            <MasterPicker
              noneLabel={none}
              forIds={rows.map(({ id }) => id)}
              onPick={(picked) => {
                close();
                changeMaster(room, rows, picked);
              }}
            />
          )}
        </Popover>
      </DialogTrigger>
      {only && isMaster(only) && <MasterDetails subject={subject} master={only} />}
    </Section>
  );
}

function MasterDetails({ subject: { room, isReadOnly }, master }: { subject: Subject; master: Row }) {
  const layers = useEditor((state) => state.layers);
  const users = layers.artboards().filter((slide) => mastersOf(layers, slide).includes(master));
  return (
    <>
      <ControlRow>
        {TEXT_FIELDS.filter(({ source }) => source !== "{=slides}").map((field) => (
          <Button
            key={field.source}
            dense
            isDisabled={isReadOnly}
            aria-label={`Add the ${field.label.toLowerCase()}`}
            onPress={() => addFieldText(room, master, field)}
          >
            + {field.label}
          </Button>
        ))}
      </ControlRow>
      <p className={styles.note}>{users.length > 0 ? `Used by ${count(users.length, "slide")}.` : "No slide uses it yet."}</p>
    </>
  );
}

function Placeholder({ subject: { room, isReadOnly }, row }: { subject: Subject; row: Row }) {
  const layers = useEditor((state) => state.layers);
  const artboard = layers.artboardOf(row.id);
  const offered = placeholdersFor(layers, artboard);
  const isOnMaster = isMaster(artboard);
  const isLike = (placeholder: Row) => (placeholder.kind === "text") === (row.kind === "text");
  const roles = isOnMaster ? ROLES : [...offered].flatMap(([role, placeholder]) => (isLike(placeholder) ? role : []));
  const role = isOnMaster || offered.has(row.role ?? "") ? row.role : undefined;
  if (roles.length === 0 && !role) return null;
  const options = [...new Set([...roles, ...(role ? [role] : [])])].map((id) => ({ id, label: roleName({ role: id }) }));
  const isFilling = offered.has(row.role ?? "");
  return (
    <Section title="Placeholder" actions={isFilling && <ActionButton dense action="resetToMaster" icon={RotateCcw} />}>
      <Select
        dense
        hideLabel
        label="Placeholder"
        options={[{ id: NO_ROLE, label: isOnMaster ? "None: shown on every slide" : "None" }, ...options]}
        value={role || NO_ROLE}
        isDisabled={isReadOnly}
        onChange={(id) => setRole(room, row, id === NO_ROLE ? undefined : id)}
      />
    </Section>
  );
}
