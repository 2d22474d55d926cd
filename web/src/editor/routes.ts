/** What the editor asks of the server outside its socket. */

import { useQuery } from "@tanstack/react-query";
import { unwrap } from "../api/client";
import { documentQuery } from "../documents/documents";
import type { KeptField } from "../generated/protocol";
import { projectQuery } from "../projects/projects";
import type { StepInfo } from "./session";

async function answerTo<Data>(method: string, path: string, body?: object) {
  const response = await fetch(`/api/v1/${path}`, {
    method,
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  const json = await response.json().catch(() => undefined);
  return { response, data: json as Data, error: json };
}

const call = <Data>(method: string, path: string, body?: object) => unwrap(answerTo<Data>(method, path, body));

export const useDocumentInfo = (id: string) => useQuery(documentQuery(id));

/** Nothing for someone who may open the document but not its project. */
export function useProjectOf(documentId: string) {
  const projectId = useDocumentInfo(documentId).data?.projectId;
  return useQuery({ ...projectQuery(projectId ?? ""), enabled: projectId !== undefined }).data;
}

export const listRevisions = (id: string, before?: number) =>
  call<{ revisions: StepInfo[]; nextBefore?: number }>("GET", `sessions/${id}/revisions${before ? `?before=${before}` : ""}`);
export const nameRevision = (id: string, revision: number, name: string | null) =>
  call("PUT", `sessions/${id}/revisions/${revision}/name`, { name });
type Undone = { changed: boolean; changedIds: string[]; kept: KeptField[] };
export const restoreRevision = (id: string, revision: number) =>
  call<Undone>("POST", `sessions/${id}/revisions/${revision}/restore`);
export const revert = (id: string, body: { agentId: string } | { revision: number }) =>
  call<Undone>("POST", `sessions/${id}/revert`, body);

export const inviteAgent = (id: string, body: { permission: "edit" | "read"; name?: string }) =>
  call<{ instructions: string; expiresAt: string }>("POST", `sessions/${id}/live-invitations`, body);
export const listLiveInvitations = (id: string) =>
  call<{ invitations: { id: string; name?: string; permission: string; joined: boolean; expiresAt: string }[] }>(
    "GET",
    `sessions/${id}/live-invitations`,
  );
export const endLiveInvitations = (id: string) => call("DELETE", `sessions/${id}/live-invitations`);
export const endLiveInvitation = (id: string, agentId: string) => call("DELETE", `sessions/${id}/live-invitations/${agentId}`);
