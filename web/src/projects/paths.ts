export function projectPath(projectId: string, folderId?: string | null): string {
  return folderId ? `/projects/${projectId}/folders/${folderId}` : `/projects/${projectId}`;
}

export function documentPath(sessionId: string): string {
  return `/d/${sessionId}`;
}
