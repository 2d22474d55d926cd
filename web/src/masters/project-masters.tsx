import { useQuery } from "@tanstack/react-query";
import { LayoutTemplate, Undo2 } from "lucide-react";
import { useState } from "react";
import { act } from "../api/actions";
import { projectDocumentsQuery } from "../documents/documents";
import { Thumbnail } from "../documents/thumbnail";
import { showDialog } from "../page/dialogs";
import { FormDialog } from "../page/form";
import { Loaded } from "../page/loaded";
import { Card, Muted, Row, Section } from "../page/page";
import type { Project } from "../projects/projects";
import { askToConfirm, Button, Select } from "../ui";
import { masterThumbnail, projectMastersQuery, resetProjectMasters, setProjectMasters } from "./masters";
import styles from "./masters.module.css";

function ChooseDocument({ projectId, onClose }: { projectId: string; onClose: () => void }) {
  const documents = useQuery(projectDocumentsQuery(projectId)).data ?? [];
  const [id, setId] = useState<string | null>(null);
  return (
    <FormDialog
      title="Copy a document’s masters"
      description="They replace the project’s. Documents that have the earlier ones keep them."
      action="Copy masters"
      isDisabled={!id}
      onSubmit={() => setProjectMasters(projectId, id ?? "")}
      onClose={onClose}
    >
      <Select
        label="Document"
        options={documents.filter(({ toolId }) => toolId === "design").map(({ id, label }) => ({ id, label }))}
        value={id}
        onChange={setId}
      />
    </FormDialog>
  );
}

export function ProjectMasters({ project }: { project: Project }) {
  const query = useQuery(projectMastersQuery(project.id));
  const source = query.data?.name;

  async function reset() {
    const message = "New decks get Easel’s masters again. Documents that have these keep them.";
    if (await askToConfirm({ title: "Go back to Easel’s masters?", message, action: "Go back", danger: true })) {
      await act(() => resetProjectMasters(project.id));
    }
  }

  const choose = () => showDialog((close) => <ChooseDocument projectId={project.id} onClose={close} />);
  const actions = project.canManage && project.canEdit && (
    <Row>
      {source && (
        <Button icon={Undo2} onPress={reset}>
          Use Easel’s
        </Button>
      )}
      <Button icon={LayoutTemplate} onPress={choose}>
        Copy from a document
      </Button>
    </Row>
  );
  const description = `New decks and agents’ slides start from these.${source ? ` They were copied from “${source}”.` : ""}`;
  return (
    <Section title="Masters" description={description} actions={actions}>
      <Loaded query={query}>
        {({ masters }) =>
          masters.length > 0 ? (
            <ul aria-label="Masters" className={styles.masters}>
              {masters.map(({ id, name }) => (
                <li key={id}>
                  <Thumbnail key={query.dataUpdatedAt} src={masterThumbnail(project.id, id)} />
                  {name || id}
                </li>
              ))}
            </ul>
          ) : (
            <Card>
              <Muted>Easel’s own, in these colours and fonts. Import a PowerPoint template to use your company’s.</Muted>
            </Card>
          )
        }
      </Loaded>
    </Section>
  );
}
