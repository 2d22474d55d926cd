import { useQuery } from "@tanstack/react-query";
import { Pencil, Plus, X } from "lucide-react";
import { act } from "../api/actions";
import { askToMarkAsset } from "../files/brand-asset-dialog";
import { type BrandAsset, brandAssetsQuery, unmarkAsset } from "../files/brand-assets";
import { previewUrl } from "../files/files";
import { ActionsMenu } from "../page/actions-menu";
import { Loaded } from "../page/loaded";
import { Card, Muted, Section } from "../page/page";
import { Button, MenuItem } from "../ui";
import styles from "./design-system.module.css";

export function BrandAssets({ projectId, canChange }: { projectId: string; canChange: boolean }) {
  const query = useQuery(brandAssetsQuery(projectId));
  const add = canChange && (
    <Button icon={Plus} onPress={() => askToMarkAsset(projectId)}>
      New asset
    </Button>
  );
  const tile = (asset: BrandAsset) => (
    <li key={asset.id}>
      <figure>
        <img src={previewUrl({ id: projectId }, asset.fileId, 200)} alt="" loading="lazy" />
      </figure>
      <h3>{asset.name}</h3>
      {canChange && (
        <ActionsMenu name={asset.name}>
          <MenuItem icon={Pencil} onAction={() => askToMarkAsset(projectId, asset.fileId, asset)}>
            Edit
          </MenuItem>
          <MenuItem icon={X} onAction={() => act(() => unmarkAsset(projectId, asset))}>
            Remove from brand assets
          </MenuItem>
        </ActionsMenu>
      )}
      {asset.note && <p>{asset.note}</p>}
    </li>
  );
  const none = (
    <Card>
      <Muted>None yet. Add the logo, so that agents can find it.</Muted>
    </Card>
  );
  return (
    <Section
      title="Brand assets"
      description="Logos and other pictures that every agent in this project can find and place."
      actions={add}
    >
      <Loaded query={query}>
        {(assets) =>
          assets.length > 0 ? (
            <ul aria-label="Brand assets" className={styles.assets}>
              {assets.map(tile)}
            </ul>
          ) : (
            none
          )
        }
      </Loaded>
    </Section>
  );
}
