import { act } from "../api/actions";
import { api, byId, unwrap } from "../api/client";
import { askToConfirm, toast } from "../ui";

export interface InvitationTarget {
  kind: "document" | "project";
  /** The session or project id. */
  id: string;
}

export const INVITATION_ROUTES = { document: "/api/v1/sessions/{id}/agents", project: "/api/v1/projects/{id}/agents" } as const;

export function listInvitations({ kind, id }: InvitationTarget) {
  return unwrap(api.GET(INVITATION_ROUTES[kind], byId(id)));
}

export async function confirmRevoke({ kind, id }: InvitationTarget, agent: { id: string; label: string }) {
  const message = "Its key stops working at once and it leaves every document. Its edits stay.";
  if (!(await askToConfirm({ title: `Revoke ${agent.label}?`, message, action: "Revoke", danger: true }))) return;
  await act(async () => {
    await unwrap(api.DELETE(`${INVITATION_ROUTES[kind]}/{agentId}`, { params: { path: { id, agentId: agent.id } } }));
    toast(`Revoked ${agent.label}`);
  });
}
