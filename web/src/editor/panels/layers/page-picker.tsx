import { ChevronDown, File, LayoutTemplate, Plus } from "lucide-react";
import { useState } from "react";
import { NameDialog } from "../../../page/form";
import { askToConfirm, Button, IconButton, Menu, MenuItem, MenuSection, MenuSeparator, MenuTrigger } from "../../../ui";
import { ACTIONS, shortcutOf } from "../../actions/actions";
import { focusCanvas } from "../../actions/focus";
import { addArtboard, addPage, removePage, renamePage, showMasters, userOfMasters } from "../../commands";
import { isMastersPage, mastersPageOf, namedPages, useEditor, useRoom } from "../../room";
import styles from "./layers.module.css";

export function PagePicker() {
  const room = useRoom();
  const pages = namedPages(useEditor((state) => state.layers.pages));
  const pageId = useEditor((state) => state.pageId);
  const canEdit = useEditor((state) => state.canEditLayers);
  const [isRenaming, setRenaming] = useState(false);
  const layers = useEditor((state) => state.layers);
  const withMasters = pages.filter(({ id }) => layers.artboards(mastersPageOf(id)).length > 0);
  const isMasters = isMastersPage(pageId);
  const page = pages.find(({ id }) => id === pageId) ?? { id: pageId, name: "Masters" };

  async function confirmRemoval() {
    const question = {
      title: `Delete ${page.name}?`,
      message: `Everything on it goes too${withMasters.includes(page) && !userOfMasters(layers, page.id) ? ", with its masters" : ""}. History can bring it back.`,
      action: "Delete",
      danger: true,
    };
    if (layers.storedRoots(page.id).length === 0 || (await askToConfirm(question))) removePage(room, page.id);
  }

  function addSlide() {
    addArtboard(room);
    focusCanvas();
  }

  return (
    <div className={styles.pages}>
      <MenuTrigger>
        <Button
          dense
          variant="ghost"
          icon={isMasters ? LayoutTemplate : File}
          aria-label={`Pages: ${page.name}`}
          className={styles.pageButton}
        >
          <span className={styles.name}>{page.name}</span>
          <ChevronDown aria-hidden />
        </Button>
        <Menu>
          <MenuSection title="Pages" selectionMode="single" selectedKeys={[page.id]}>
            {pages.map(({ id, name }) => (
              <MenuItem key={id} id={id} onAction={() => room.showPage(id)}>
                {name}
              </MenuItem>
            ))}
          </MenuSection>
          <MenuSeparator />
          {withMasters.length > 1 ? (
            withMasters.map(({ id, name }) => (
              <MenuItem key={id} onAction={() => room.showPage(mastersPageOf(id))}>{`Masters of ${name}`}</MenuItem>
            ))
          ) : (
            <MenuItem shortcut={shortcutOf("masters")} onAction={() => showMasters(room)}>
              Masters
            </MenuItem>
          )}
          {canEdit && !isMasters && (
            <>
              <MenuSeparator />
              <MenuItem onAction={() => addPage(room)}>New page</MenuItem>
              <MenuItem onAction={() => setRenaming(true)}>Rename this page…</MenuItem>
              <MenuItem danger isDisabled={pages.length === 1} onAction={confirmRemoval}>
                Delete this page
              </MenuItem>
            </>
          )}
        </Menu>
      </MenuTrigger>
      {canEdit && (
        <IconButton
          dense
          icon={Plus}
          label={isMasters ? "New master" : ACTIONS.nextArtboard.label}
          shortcut={shortcutOf("nextArtboard")}
          onPress={addSlide}
        />
      )}
      {isRenaming && (
        <NameDialog
          title="Rename page"
          action="Rename"
          name={page.name}
          onSubmit={async (name) => renamePage(room, page.id, name)}
          onClose={() => setRenaming(false)}
        />
      )}
    </div>
  );
}
