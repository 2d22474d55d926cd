import { Link } from "react-aria-components";
import { Identity, Muted } from "../../page/page";
import type { Column } from "../../page/table";
import { documentPath, projectPath } from "../../projects/paths";
import { Badge, Button, capitalized, RelativeTime, type Tone } from "../../ui";
import styles from "../admin.module.css";
import { ClientCell, clientText } from "../client-report";
import { adminPath } from "../paths";
import type { AgentRow } from "./report";

/** `text` is what a search looks through and what the CSV holds. */
export type AgentColumn = Column<AgentRow> & { text: (agent: AgentRow) => string };

const UNKNOWN = "Unknown";
const STATUS_TONES: Record<string, Tone> = { active: "accent", unavailable: "warning" };

const join = (...parts: (string | false | null | undefined)[]) => parts.filter(Boolean).join(" · ");
const accessOf = ({ role }: AgentRow) => (role ? capitalized(role) : UNKNOWN);
const failuresOf = ({ rejected, partial }: AgentRow) =>
  Object.entries({ rejected, partial }).flatMap(([outcome, calls]) => (calls > 0 ? `${calls} ${outcome}` : []));
const mayBeRevoked = ({ status }: AgentRow) => status === "active" || status === "unavailable";

function Scope({ agent: { scope, project, session } }: { agent: AgentRow }) {
  if (scope === "document" && session)
    return <Identity name={<Link href={documentPath(session.id)}>{session.name}</Link>} detail={project?.name} />;
  if (project) return <Identity name={<Link href={projectPath(project.id)}>{project.name}</Link>} detail="Whole project" />;
  return <Muted>{UNKNOWN}</Muted>;
}

function Invitation({ agent }: { agent: AgentRow }) {
  const { status, expiresAt, connected } = agent;
  const expiry = expiresAt && status !== "revoked" && (
    <>
      {status === "expired" ? "Ended" : "Ends"} <RelativeTime time={expiresAt} />
    </>
  );
  const badge = (
    <Badge dot tone={connected ? "success" : STATUS_TONES[status]}>
      {connected ? "In a room" : capitalized(status)}
    </Badge>
  );
  return <Identity name={badge} detail={expiry} />;
}

export function agentColumns(revoke: (agent: AgentRow) => void): AgentColumn[] {
  const columns: AgentColumn[] = [
    {
      title: "Agent",
      text: ({ label }) => label,
      cell: ({ id, label }) => <Identity name={<Link href={adminPath("activity", { actor: id })}>{label}</Link>} />,
    },
    { title: "Client / model", text: ({ client }) => clientText(client), cell: ({ client }) => <ClientCell report={client} /> },
    {
      title: "Invited by",
      text: ({ invitedBy }) => invitedBy?.name ?? UNKNOWN,
      cell: ({ invitedBy }) => (
        <Identity
          name={
            invitedBy ? (
              <Link href={adminPath("people", { person: invitedBy.id })}>{invitedBy.name}</Link>
            ) : (
              <Muted>{UNKNOWN}</Muted>
            )
          }
        />
      ),
    },
    {
      title: "Workspace",
      text: ({ scope, project, session }) =>
        join(project?.name, scope === "document" ? session?.name : project && "Whole project") || UNKNOWN,
      cell: (agent) => <Scope agent={agent} />,
    },
    {
      title: "Access",
      text: (agent) => join(accessOf(agent), agent.fromShare && "by Share"),
      cell: (agent) => <Identity name={accessOf(agent)} detail={agent.fromShare && "by Share"} />,
    },
    {
      title: "Invitation & presence",
      text: (agent) =>
        join(capitalized(agent.status), agent.connected && "In a room", agent.expiresAt && `expiry ${agent.expiresAt}`),
      cell: (agent) => <Invitation agent={agent} />,
    },
    {
      title: "Tool calls",
      kind: "number",
      text: (agent) => join(String(agent.calls), ...failuresOf(agent)),
      sortKey: ({ calls }) => calls,
      cell: (agent) => (
        <div className={styles.calls}>
          {agent.calls.toLocaleString("en")}
          {failuresOf(agent).map((failure) => (
            <small key={failure}>{failure}</small>
          ))}
        </div>
      ),
    },
    {
      title: "Last activity",
      kind: "time",
      text: ({ lastActivity, lastTool }) => join(lastActivity, lastTool),
      cell: ({ lastActivity, lastTool }) => <Identity name={<RelativeTime time={lastActivity} />} detail={lastTool} />,
    },
    {
      title: "Actions",
      kind: "actions",
      text: () => "",
      cell: (agent) =>
        mayBeRevoked(agent) && (
          <Button dense aria-label={`Revoke ${agent.label}`} onPress={() => revoke(agent)}>
            Revoke
          </Button>
        ),
    },
  ];
  return columns.map((column) => ({ sortKey: column.text, ...column }));
}
