/** A project's own masters, which its documents get in place of Easel's. */

import { queryOptions } from "@tanstack/react-query";
import { api, byId, unwrap } from "../api/client";

const ROUTE = "/api/v1/projects/{id}/masters";

export function projectMastersQuery(projectId: string | undefined) {
  return queryOptions({
    queryKey: ["project-masters", projectId],
    queryFn: () => unwrap(api.GET(ROUTE, byId(projectId ?? ""))),
    enabled: projectId !== undefined,
  });
}

export function setProjectMasters(projectId: string, sessionId: string) {
  return unwrap(api.PUT(ROUTE, { ...byId(projectId), body: { sessionId } }));
}

export const resetProjectMasters = (projectId: string) => unwrap(api.DELETE(ROUTE, byId(projectId)));

/** Without an id, of the master that a new deck starts on. */
export function masterThumbnail(projectId: string, masterId?: string): string {
  return `/api/v1/projects/${projectId}/masters/thumbnail${masterId ? `?${new URLSearchParams({ masterId })}` : ""}`;
}
