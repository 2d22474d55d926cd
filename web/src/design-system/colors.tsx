import { Link2 } from "lucide-react";
import { Button } from "react-aria-components";
import { act } from "../api/actions";
import { showDialog } from "../page/dialogs";
import { Muted, Section } from "../page/page";
import { capitalized, Select } from "../ui";
import { ColorDialog } from "./color-dialog";
import type { Color, Editing } from "./design-system";
import styles from "./design-system.module.css";
import { aliasOf } from "./set-color";

const ROLES = ["primary", "on-primary", "secondary", "surface", "text", "muted", "edge"].map((role) => `color.semantic.${role}`);

export function Colors(editing: Editing) {
  const { brief, canChange, save } = editing;
  const roles = ROLES.flatMap((role) => brief.colors.filter(({ path }) => path === role));
  const palette = brief.colors.filter(({ path }) => !ROLES.includes(path));
  const unlisted = brief.coverage.colors - brief.coverage.colorsListed;
  const theme = brief.themes.length > 1 && (
    <Select
      label="Theme"
      hideLabel
      options={brief.themes.map(({ name }) => ({ id: name, label: `${capitalized(name)} theme` }))}
      value={brief.theme}
      isDisabled={!canChange}
      onChange={(theme) => act(() => save({ theme }))}
    />
  );
  return (
    <Section title="Colours" description="Change one, and every layer that is linked to it follows." actions={theme}>
      <Swatches label="Roles" colors={roles} editing={editing} className={styles.roles} />
      <Swatches label="Palette" colors={palette} editing={editing} className={styles.palette} />
      {unlisted > 0 && <Muted>{unlisted} more can be used by their token paths.</Muted>}
    </Section>
  );
}

function Swatches({
  label,
  colors,
  editing,
  className,
}: {
  label: string;
  colors: Color[];
  editing: Editing;
  className?: string;
}) {
  if (colors.length === 0) return null;
  return (
    <ul aria-label={label} className={className}>
      {colors.map((color) => (
        <li key={color.path} title={color.path}>
          <Button
            className={styles.swatch}
            isDisabled={!editing.canChange}
            onPress={() => showDialog((close) => <ColorDialog color={color} editing={editing} onClose={close} />)}
          >
            <i style={{ background: color.value }} />
            <strong>{color.path.replace(/^colors?\.(semantic\.)?/, "")}</strong>
            <small>{color.value}</small>
            <Alias path={aliasOf(editing.source.tokens, editing.brief.theme, color.path)} />
          </Button>
        </li>
      ))}
    </ul>
  );
}

function Alias({ path }: { path?: string }) {
  if (!path) return null;
  return (
    <small className={styles.alias} title={`Linked to ${path}`}>
      <Link2 aria-label="linked to" /> {path.replace(/^colors?\./, "")}
    </small>
  );
}
