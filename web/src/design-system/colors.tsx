import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Link2 } from "lucide-react";
import { useState } from "react";
import { Button } from "react-aria-components";
import { act } from "../api/actions";
import { api, unwrap } from "../api/client";
import { showDialog } from "../page/dialogs";
import { Muted, SearchBox, Section } from "../page/page";
import { useDebounced } from "../page/use-debounced";
import { Badge, count, Select } from "../ui";
import { ColorDialog } from "./color-dialog";
import { type Color, type Editing, themeOption } from "./design-system";
import styles from "./design-system.module.css";
import { aliasOf } from "./set-color";

const SEARCH = "/api/v1/projects/{id}/design-system/colors";
const MAX_FOUND = 120;
const ROLES = ["primary", "on-primary", "secondary", "surface", "text", "muted", "edge"].map((role) => `color.semantic.${role}`);

export function Colors({ projectId, editing }: { projectId: string; editing: Editing }) {
  const { brief, canChange, save } = editing;
  const roles = ROLES.flatMap((role) => brief.colors.filter(({ path }) => path === role));
  const [typed, setTyped] = useState("");
  const q = useDebounced(typed.trim(), 150);
  const search = useQuery({
    queryKey: ["design-system-colors", projectId, q],
    queryFn: () => unwrap(api.GET(SEARCH, { params: { path: { id: projectId }, query: { q, limit: MAX_FOUND } } })),
    enabled: q !== "",
    placeholderData: keepPreviousData,
  });
  const { colors, total } = (q && search.data) || { colors: brief.colors, total: brief.coverage.colors };
  const palette = colors.filter(({ path }) => !ROLES.includes(path)).map((color) => ({ name: color.path, ...color }));
  const isSearchable = q !== "" || total > colors.length;
  const theme = brief.themes.length > 1 && (
    <Select
      label="Theme"
      hideLabel
      options={brief.themes.map(({ name }) => themeOption(name))}
      value={brief.theme}
      isDisabled={!canChange}
      onChange={(theme) => act(() => save({ theme }))}
    />
  );
  return (
    <Section title="Colours" description="Change one, and every layer that is linked to it follows." actions={theme}>
      <Swatches label="Roles" colors={roles} editing={editing} className={styles.roles} />
      {isSearchable && <SearchBox label="Search colours" value={typed} onChange={setTyped} />}
      <Swatches label="Palette" colors={palette} editing={editing} className={styles.palette} />
      {total > colors.length && <Muted>Search to find the other {count(total - colors.length, "colour")}.</Muted>}
      {total === 0 && <Muted>No colour matches.</Muted>}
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
            {color.standIn && <Badge tone="warning">Stand-in</Badge>}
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
