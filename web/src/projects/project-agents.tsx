import { AgentInvitations } from "../agents/agent-invitations";
import { act } from "../api/actions";
import { Card, Readable, Section, Setting } from "../page/page";
import { Switch } from "../ui";
import { changeProject, type Project } from "./projects";

export function ProjectAgents({ project }: { project: Project }) {
  return (
    <Readable>
      <Section
        title="Invite an agent"
        description="It works in every document and folder here, with no tab open. It acts for you, so it can never do more than you can."
      >
        <Card>
          <AgentInvitations target={{ kind: "project", id: project.id }} />
        </Card>
      </Section>
      {project.canManage && (
        <Card>
          <Setting
            title="Close this project to agents"
            description="No agent can read or edit here, however it was invited. Keys work again once you reopen it."
          >
            <Switch
              aria-label="Close this project to agents"
              isSelected={project.closedToAgents}
              onChange={(closedToAgents) => act(() => changeProject(project.id, { closedToAgents }))}
            />
          </Setting>
        </Card>
      )}
    </Readable>
  );
}
