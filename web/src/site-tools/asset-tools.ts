import { queryClient } from "../api/query-client";
import { type BrandAsset, brandAssetsQuery } from "../files/brand-assets";
import { filesQuery, fileUrl, type Shelf, type StoredFile } from "../files/files";
import { matchesQuery, PAGE, paged, text } from "./arguments";
import { type Parameter, type SiteTool, SiteToolError } from "./site-tool";
import { verifyChecksum } from "./verify-checksum";
import { projectIdOf, type View } from "./view";

export const ASSET_SCOPES = ["project", "uploads", "catalog"] as const;
type Scope = (typeof ASSET_SCOPES)[number];

const scope: Parameter = {
  type: "string",
  maxLength: 7,
  enum: ASSET_SCOPES,
  description: "project: the current project's files. uploads: the person's own library. catalog: the workspace's shared assets.",
};

async function shelfOf(scope: Scope, view: View): Promise<Shelf> {
  const id = scope === "project" ? await projectIdOf(view) : undefined;
  const shelf = scope === "project" ? id && { id } : { library: scope };
  if (!shelf)
    throw new SiteToolError("no-project", "No project is open. Use the scope uploads or catalog.", { pointer: "/scope" });
  return shelf;
}

export async function filesIn(scope: Scope, view: View): Promise<StoredFile[]> {
  return (await queryClient.fetchQuery(filesQuery(await shelfOf(scope, view)))).files;
}

type Asset = StoredFile & { brandAsset?: BrandAsset };

async function assetsIn(scope: Scope, view: View): Promise<Asset[]> {
  const files = await filesIn(scope, view);
  const marked = scope === "project" ? await queryClient.fetchQuery(brandAssetsQuery(await projectIdOf(view))) : [];
  return files.map((file) => ({ ...file, brandAsset: marked.find(({ fileId }) => fileId === file.id) }));
}

/** Describes an asset. Its provenance is what the uploader stated, and is not verified. */
function assetOf(scope: Scope, { assetId, name, checksum, size, asset, provenance, brandAsset }: Asset) {
  const { width = null, height = null, type = "file", format = null } = asset;
  const {
    description = null,
    license = null,
    attribution = null,
    rights = null,
    authorDeclaration = null,
    aiDisclosure,
  } = provenance;
  return {
    id: assetId,
    scope,
    source: scope === "catalog" ? "library" : "user",
    name,
    type,
    format,
    formats: format ? [format] : [],
    tags: provenance.tags ?? [],
    version: checksum,
    checksum,
    width,
    height,
    size,
    description,
    license,
    attribution,
    rights,
    authorDeclaration,
    aiDisclosure: { kind: aiDisclosure ?? null, declaredByUser: Boolean(aiDisclosure) },
    credentials: { verification: "not-checked" },
    ...(brandAsset && { brandAsset: { id: brandAsset.id, name: brandAsset.name, note: brandAsset.note } }),
  };
}

async function findFile(scope: Scope, id: unknown, view: View) {
  return (await assetsIn(scope, view)).find((file) => [file.assetId, file.id, file.brandAsset?.id].includes(String(id)));
}

export async function findAsset(scope: Scope, id: unknown, view: View) {
  const file = await findFile(scope, id, view);
  return file && assetOf(scope, file);
}

export const ASSET_TOOLS: SiteTool[] = [
  {
    name: "lolly_search_assets",
    title: "Search assets",
    description:
      "Finds pictures, fonts and other files in one scope, with their dimensions, rights, attribution and AI disclosure. " +
      "These are the uploader's own statements; nothing is verified, and no file content is returned.",
    parameters: {
      scope,
      query: text("Words that must all be in the name, tags or description."),
      type: text("Such as image or font."),
      ...PAGE,
    },
    required: ["scope"],
    async run(input, view) {
      const assets = (await assetsIn(input.scope as Scope, view)).map((file) => assetOf(input.scope as Scope, file));
      const wanted = assets.filter(
        ({ name, tags, description, type, brandAsset }) =>
          (input.type ?? type) === type &&
          matchesQuery(input.query, [name, ...tags, description, brandAsset?.name, brandAsset?.note]),
      );
      return paged(wanted, input);
    },
  },
  {
    name: "lolly_describe_asset",
    title: "Describe an asset",
    description:
      "Describes one asset, and verifies the checksum of its file. To place a picture, set a layer's image to placement.id.",
    parameters: { scope, id: text("An id from lolly_search_assets in the same scope.") },
    required: ["scope", "id"],
    async run(input, view) {
      const scope = input.scope as Scope;
      const file = await findFile(scope, input.id, view);
      if (!file) throw new SiteToolError("not-found", `The scope ${input.scope} has no asset with this id.`, { pointer: "/id" });
      await verifyChecksum(fileUrl(await shelfOf(scope, view), file.id), file.checksum);
      const asset = assetOf(scope, file);
      return {
        ...asset,
        checksumVerified: true,
        placement: { id: asset.id },
        credentials: { ...asset.credentials, storedManifest: "not-inspected" },
      };
    },
  },
];
