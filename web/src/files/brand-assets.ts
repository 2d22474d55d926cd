import { queryOptions, skipToken } from "@tanstack/react-query";
import { act } from "../api/actions";
import { api, byId, type Schemas, unwrap } from "../api/client";
import { toast } from "../ui";

export type BrandAsset = Schemas["BrandAsset"];

const ROUTE = "/api/v1/projects/{id}/files/{fileId}/brand-asset";

/** Only a project has any. */
export function brandAssetsQuery(projectId: string | undefined) {
  const read = async (id: string) => (await unwrap(api.GET("/api/v1/projects/{id}/brand-assets", byId(id)))).assets;
  return queryOptions({ queryKey: ["brand-assets", projectId], queryFn: projectId ? () => read(projectId) : skipToken });
}

export function markAsset(id: string, fileId: string, body: Schemas["BrandAssetChange"]) {
  return unwrap(api.PUT(ROUTE, { params: { path: { id, fileId } }, body }));
}

export async function unmarkAsset(id: string, { fileId, name, note }: BrandAsset) {
  await unwrap(api.DELETE(ROUTE, { params: { path: { id, fileId } } }));
  const undo = { label: "Undo", onPress: () => act(() => markAsset(id, fileId, { name, note })) };
  toast(`${name} is no longer a brand asset. It stays in Files.`, undo);
}
