import { useMutation, useQuery } from "@tanstack/react-query";
import { Check, Copy, UserPlus } from "lucide-react";
import { useState } from "react";
import { Form } from "react-aria-components";
import { AgentInvitations } from "../../../agents/agent-invitations";
import { InstructionsOnly } from "../../../agents/instructions-only";
import { agentWaysQuery } from "../../../agents/ways";
import { act, refresh } from "../../../api/actions";
import { askToAddMembers } from "../../../projects/add-members";
import { MemberTable } from "../../../projects/members";
import {
  Avatar,
  Badge,
  Button,
  CopyField,
  Dialog,
  messageOf,
  Notice,
  RelativeTime,
  SegmentedControl,
  Tab,
  TabList,
  TabPanel,
  Tabs,
  TextField,
} from "../../../ui";
import { endLiveInvitations, inviteAgent, listLiveInvitations, useProjectOf } from "../../routes";
import { useEditor, useSession } from "../../session";
import styles from "./top-bar.module.css";

const PERMISSIONS = [
  { id: "edit", label: "Can edit" },
  { id: "suggest", label: "Can suggest" },
  { id: "read", label: "Can read" },
] as const;

export function ShareDialog({ onClose }: { onClose(): void }) {
  const session = useSession();
  const project = useProjectOf(session.id);
  const admitsAgents = useQuery(agentWaysQuery).data?.invitations ?? true;
  return (
    <Dialog title="Share" size="medium" onClose={onClose}>
      <Tabs>
        <TabList aria-label="Ways to share">
          <Tab id="live">{admitsAgents ? "Invite an agent" : "Agent instructions"}</Tab>
          {admitsAgents && <Tab id="keys">Agent keys</Tab>}
          <Tab id="people">People</Tab>
        </TabList>
        <TabPanel id="live" className={styles.sharePanel}>
          {admitsAgents ? <LiveInvitation /> : <InstructionsOnly />}
          <OpenInvitations />
        </TabPanel>
        <TabPanel id="keys" className={styles.sharePanel}>
          <p>A key lets an agent work on this document for hours or days, also while nobody has it open.</p>
          <AgentInvitations target={{ kind: "document", id: session.id }} />
        </TabPanel>
        <TabPanel id="people" className={styles.sharePanel}>
          <p>Everyone in the document’s project can open this link, with the role that they have there.</p>
          <CopyField label="Link" value={`${location.origin}/d/${session.id}`} />
          {project && <MemberTable project={project} />}
          {project?.canManage && (
            <div>
              <Button icon={UserPlus} onPress={() => askToAddMembers(project)}>
                Add people to {project.name}
              </Button>
            </div>
          )}
        </TabPanel>
      </Tabs>
    </Dialog>
  );
}

/** Safari lets a page write to the clipboard only during the click, so it is handed the promise of the text. */
async function copyWhenReady(text: Promise<string>): Promise<boolean> {
  try {
    const content = text.then((ready) => new Blob([ready], { type: "text/plain" }));
    content.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": content })]);
    return true;
  } catch {
    return false;
  }
}

function LiveInvitation() {
  const session = useSession();
  const isWriter = useEditor((state) => state.you?.role === "writer");
  const [permission, setPermission] = useState<(typeof PERMISSIONS)[number]["id"]>(isWriter ? "edit" : "read");
  const [name, setName] = useState("");
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: async ({ instructions, copying }: { instructions: Promise<string>; copying: Promise<boolean> }) => ({
      instructions: await instructions,
      isCopied: await copying,
    }),
    onSuccess: refresh,
    gcTime: 0,
  });

  function invite() {
    const instructions = inviteAgent(session.id, { permission, name: name.trim() || undefined }).then(
      (made) => made.instructions,
    );
    mutate({ instructions, copying: copyWhenReady(instructions) });
  }

  return (
    <>
      <p>The agent joins this document and works beside you for as long as you keep it open. Any MCP client will do.</p>
      <Form
        className={styles.invite}
        onSubmit={(event) => {
          event.preventDefault();
          if (!isPending) invite();
        }}
      >
        <TextField
          label="Agent name"
          hideLabel
          placeholder="Agent name (optional)"
          maxLength={60}
          value={name}
          onChange={setName}
        />
        <SegmentedControl
          label="Permission"
          options={PERMISSIONS.slice(isWriter ? 0 : -1)}
          value={permission}
          onChange={setPermission}
        />
        <Button type="submit" variant="primary" icon={Copy} isPending={isPending}>
          Copy agent instructions
        </Button>
      </Form>
      {error && <Notice tone="danger">{messageOf(error)}</Notice>}
      {data && (
        <>
          <p role="status" className={styles.copied}>
            <Check aria-hidden />
            {data.isCopied ? "Copied. Paste them to your agent" : "Copy these and paste them to your agent"} within 10 minutes.
          </p>
          <CopyField label="Agent instructions" hideLabel rows={6} value={data.instructions} />
        </>
      )}
    </>
  );
}

function OpenInvitations() {
  const session = useSession();
  const agents = useEditor((state) => state.members).filter((member) => member.agent);
  const { data } = useQuery({
    queryKey: ["live-invitations", session.id, agents.length],
    queryFn: () => listLiveInvitations(session.id),
    placeholderData: (earlier) => earlier,
  });
  if (!data?.invitations.length) return null;
  return (
    <section aria-label="Your invitations" className={styles.invitations}>
      <ul>
        {data.invitations.map(({ id, name, permission, joined, expiresAt }) => (
          <li key={id} className={styles.participant}>
            <Avatar agent name={name ?? "Agent"} color={agents.find(({ agent }) => agent?.id === id)?.color} size={28} />
            <div className={styles.about}>
              <strong>{name ?? "Unnamed agent"}</strong>
              <small>
                {PERMISSIONS.find((each) => each.id === permission)?.label}
                {!joined && (
                  <>
                    {" "}
                    · lapses <RelativeTime time={expiresAt} />
                  </>
                )}
              </small>
            </div>
            <Badge dot tone={joined ? "success" : "neutral"}>
              {joined ? "Joined" : "Waiting"}
            </Badge>
          </li>
        ))}
      </ul>
      <Button onPress={() => act(() => endLiveInvitations(session.id))}>End agent invitations</Button>
    </section>
  );
}
