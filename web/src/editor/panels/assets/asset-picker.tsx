import { useQuery } from "@tanstack/react-query";
import { Images, SearchX, Upload } from "lucide-react";
import { useEffect, useState } from "react";
import { ListBox, ListBoxItem, useDragAndDrop } from "react-aria-components";
import { type BrandAsset, brandAssetsQuery } from "../../../files/brand-assets";
import { formatOf } from "../../../files/file-preview";
import { filesQuery, previewUrl, type Shelf, type StoredFile } from "../../../files/files";
import { enqueueUploads } from "../../../files/upload-queue";
import { Loaded } from "../../../page/loaded";
import { Badge, Button, EmptyState, IconButton, SearchField, SegmentedControl } from "../../../ui";
import { chooseFiles, PICTURE_TYPES, type Picture } from "../../commands";
import { type AssetScope, useEditor, useRoom } from "../../room";
import { useDocumentInfo } from "../../routes";
import { PICTURE_DRAG_TYPE } from "../use-file-drop";
import styles from "./asset-picker.module.css";

const SCOPES = [
  { id: "project", label: "Project" },
  { id: "uploads", label: "Mine" },
  { id: "catalog", label: "Catalog" },
] as const;

const EMPTY_SHELVES: Record<AssetScope, string> = {
  project: "Pictures that are uploaded here serve everyone in the project, agents included.",
  uploads: "Pictures that are uploaded here are yours alone, in every project.",
  catalog: "Admins keep logos and photos here for the whole workspace.",
};

type Offered = StoredFile & { brand?: BrandAsset };

const searchText = ({ name, provenance, brand }: Offered) =>
  [name, provenance?.description, provenance?.tags, brand && ["brand", brand.name, brand.note]].join(" ").toLowerCase();

const pictureOf = ({ name, assetId, asset, brand }: Offered): Picture => ({
  name: brand?.name ?? name.replace(/\.\w+$/, ""),
  source: brand?.id ?? assetId,
  w: asset.width ?? 400,
  h: asset.height ?? 300,
});

/** The pictures of the project, its brand assets first, of my uploads and of the catalog. `action` is the verb for picking one. */
export function AssetPicker({ action, onPick }: { action: string; onPick(picture: Picture): void }) {
  const room = useRoom();
  const projectId = useDocumentInfo(room.id).data?.projectId;
  const inspectedId = useEditor((state) => state.inspectedAsset?.id);
  const canEdit = useEditor((state) => state.canEdit);
  const [scope, setScope] = useState<AssetScope>("project");
  const [search, setSearch] = useState("");
  const shelf: Shelf = scope === "project" ? { id: projectId ?? "" } : { library: scope };
  const query = useQuery({ ...filesQuery(shelf), enabled: projectId !== undefined });
  const words = search.trim().toLowerCase();
  const brandAssets = useQuery(brandAssetsQuery(projectId)).data;
  const pictures = (query.data?.files ?? [])
    .map((file) => ({ ...file, brand: brandAssets?.find(({ fileId }) => fileId === file.id) }))
    .filter((file) => file.asset.type === "image" && searchText(file).includes(words))
    .sort((a, b) => Number(!a.brand) - Number(!b.brand));
  const withId = (id: unknown) => pictures.find(({ assetId }) => assetId === id);
  const inspected = withId(inspectedId);
  const pick = (file: Offered | undefined) => file && canEdit && onPick(pictureOf(file));
  const { dragAndDropHooks } = useDragAndDrop({
    isDisabled: !canEdit,
    getItems: (ids) =>
      pictures
        .filter(({ assetId }) => ids.has(assetId))
        .map((file) => ({ [PICTURE_DRAG_TYPE]: JSON.stringify(pictureOf(file)) })),
  });
  useEffect(() => () => room.setView({ inspectedAsset: null }), [room, scope]);

  const upload = async () => enqueueUploads(shelf, await chooseFiles(PICTURE_TYPES, { multiple: true }));
  return (
    <div className={styles.picker}>
      <SegmentedControl
        dense
        label="Pictures from"
        options={SCOPES}
        value={scope}
        onChange={setScope}
        className={styles.scopes}
      />
      <div className={styles.search}>
        <SearchField dense label="Search pictures" value={search} onChange={setSearch} />
        {canEdit && scope !== "catalog" && <IconButton dense icon={Upload} label="Upload pictures" onPress={upload} />}
      </div>
      <Loaded query={query}>
        {() =>
          pictures.length === 0 ? (
            <EmptyState dense icon={words ? SearchX : Images} title={words ? "No picture matches" : "No pictures yet"}>
              {!words && EMPTY_SHELVES[scope]}
            </EmptyState>
          ) : (
            <ListBox
              aria-label="Pictures"
              layout="grid"
              selectionMode="single"
              selectionBehavior="replace"
              selectedKeys={inspected ? [inspected.assetId] : []}
              onSelectionChange={([id]) => room.setView({ inspectedAsset: id ? { scope, id: String(id) } : null })}
              onAction={(id) => pick(withId(id))}
              dragAndDropHooks={dragAndDropHooks}
              className={styles.grid}
            >
              {pictures.map((file) => (
                <ListBoxItem
                  key={file.assetId}
                  id={file.assetId}
                  textValue={file.brand?.name ?? file.name}
                  className={styles.tile}
                >
                  <img src={previewUrl(shelf, file.id, 128)} alt="" loading="lazy" draggable={false} />
                  <span>{file.brand?.name ?? file.name}</span>
                  {file.brand && (
                    <div className={styles.brand}>
                      <Badge tone="accent">Brand</Badge>
                    </div>
                  )}
                </ListBoxItem>
              ))}
            </ListBox>
          )
        }
      </Loaded>
      {inspected && (
        <div className={styles.details}>
          {inspected.brand?.note && <p className={styles.note}>{inspected.brand.note}</p>}
          <p>
            {[formatOf(inspected), inspected.provenance?.license, inspected.provenance?.attribution].filter(Boolean).join(" · ")}
          </p>
          <Button dense variant="primary" isDisabled={!canEdit} onPress={() => pick(inspected)}>
            {action}
          </Button>
        </div>
      )}
    </div>
  );
}
