import { useQuery } from "@tanstack/react-query";
import { Download, Import, Pencil, Undo2 } from "lucide-react";
import { act } from "../api/actions";
import { useDropTarget } from "../drop/drop-target";
import { enqueueUploads } from "../files/upload-queue";
import { ProjectMasters } from "../masters/project-masters";
import { ActionsMenu } from "../page/actions-menu";
import { showDialog } from "../page/dialogs";
import { saveText } from "../page/download";
import { FileButton } from "../page/file-button";
import { NameDialog } from "../page/form";
import { Loaded } from "../page/loaded";
import { Card, Row, Setting } from "../page/page";
import type { Project } from "../projects/projects";
import { askToConfirm, Button, MenuItem, messageOf, toast, toastError } from "../ui";
import { BrandFonts } from "./brand-fonts";
import { Colors } from "./colors";
import {
  changeDesignSystem,
  designSystemQuery,
  type Editing,
  importDesignSystem,
  resetDesignSystem,
  type Source,
} from "./design-system";
import styles from "./design-system.module.css";
import { HouseRules } from "./house-rules";
import { TextStyles } from "./text-styles";

async function holdsTokens(file: File): Promise<boolean> {
  const text = await file.text();
  return /"(\$?value|textStyles|houseRules)"\s*:/.test(text) && !/"boxes"\s*:|^\s*\[/.test(text);
}

export function DesignSystemPage({ project }: { project: Project }) {
  const designSystem = useQuery(designSystemQuery(project.id));
  const canChange = project.canManage && project.canEdit;
  const save = (change: Partial<Source>) => changeDesignSystem(project.id, change);

  async function importFiles(files: File[]) {
    const tokens = files.find(({ name }) => /\.json$/i.test(name));
    const others = files.filter((file) => file !== tokens);
    enqueueUploads({ id: project.id }, others);
    const before = designSystem.data?.source;
    if (!tokens || !before) return;
    await act(() =>
      importDesignSystem(project.id, tokens).then(
        () => toast(`Imported ${tokens.name}`, { label: "Undo", onPress: () => act(() => save(before)) }),
        (error) => toastError(`Could not import ${tokens.name}. ${messageOf(error)}`),
      ),
    );
  }

  const place = { projectId: project.id };
  useDropTarget(canChange ? { hint: "Drop design tokens or fonts", place, onFiles: importFiles, wantsJson: holdsTokens } : {});
  return (
    <Loaded query={designSystem}>
      {({ source, brief, isDefault }) => {
        const editing = { source, brief, canChange, save };
        return (
          <div className={styles.page}>
            <Summary project={project} editing={editing} isDefault={isDefault} onFiles={importFiles} />
            <Colors {...editing} />
            <TextStyles {...editing} />
            <BrandFonts project={project} />
            <ProjectMasters project={project} />
            <HouseRules {...editing} />
          </div>
        );
      }}
    </Loaded>
  );
}

interface SummaryProps {
  project: Project;
  editing: Editing;
  isDefault: boolean;
  onFiles: (files: File[]) => void;
}

function Summary({ project, editing: { source, canChange, save }, isDefault, onFiles }: SummaryProps) {
  function rename() {
    const submit = (name: string) => save({ name });
    showDialog((close) => (
      <NameDialog title="Rename design system" action="Rename" name={source.name} onSubmit={submit} onClose={close} />
    ));
  }

  async function reset() {
    const message = "This project’s colours, text styles and house rules are discarded, and linked layers are recoloured.";
    if (await askToConfirm({ title: "Go back to the default?", message, action: "Reset", danger: true })) {
      await act(() => resetDesignSystem(project.id));
    }
  }

  const origin = isDefault ? "The default design system." : "This project’s own design system.";
  const advice = canChange ? "Change it here, or import a file of DTCG design tokens." : "A manager can change it.";
  return (
    <Card>
      <Setting title={source.name} description={`${origin} ${advice}`}>
        <Row>
          {canChange && (
            <FileButton icon={Import} accept={[".json"]} onFiles={onFiles}>
              Import tokens
            </FileButton>
          )}
          <Button
            icon={Download}
            onPress={() => saveText("design-system.json", "application/json", JSON.stringify(source, null, 2))}
          >
            Export
          </Button>
          {canChange && (
            <ActionsMenu name="the design system">
              <MenuItem icon={Pencil} onAction={rename}>
                Rename
              </MenuItem>
              <MenuItem icon={Undo2} danger isDisabled={isDefault} onAction={reset}>
                Reset to the default
              </MenuItem>
            </ActionsMenu>
          )}
        </Row>
      </Setting>
    </Card>
  );
}
