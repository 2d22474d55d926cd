export function projectPath(projectId: string, folderId?: string | null): string {
  return folderId ? `/projects/${projectId}/folders/${folderId}` : `/projects/${projectId}`;
}

export function documentPath(documentId: string, artboardId?: string): string {
  return artboardId ? `/d/${documentId}?${new URLSearchParams({ artboard: artboardId })}` : `/d/${documentId}`;
}
