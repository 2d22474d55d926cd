import type { LucideIcon } from "lucide-react";
import { type ComponentProps, useRef } from "react";
import { IconButton, Menu, MenuItem, MenuSeparator, SubmenuTrigger } from "../../ui";
import type { Point } from "../geometry";
import { isArtboard, useEditor, useRoom } from "../room";
import { type ActionId, actionOf, isAvailable, shortcutOf } from "./actions";

export function ActionItem({ action, label = actionOf(action).label }: { action: ActionId; label?: string }) {
  const room = useRoom();
  const isEnabled = useEditor((state) => isAvailable(action, state));
  return (
    <MenuItem shortcut={shortcutOf(action)} isDisabled={!isEnabled} onAction={() => actionOf(action).run(room)}>
      {label}
    </MenuItem>
  );
}

export const ActionItems = ({ actions }: { actions: readonly ActionId[] }) =>
  actions.map((action) => <ActionItem key={action} action={action} />);

export function ActionButton({
  action,
  ...props
}: { action: ActionId; icon: LucideIcon } & Partial<ComponentProps<typeof IconButton>>) {
  const room = useRoom();
  const isEnabled = useEditor((state) => isAvailable(action, state));
  const { label, run } = actionOf(action);
  return <IconButton label={label} shortcut={shortcutOf(action)} isDisabled={!isEnabled} onPress={() => run(room)} {...props} />;
}

export const ALIGN_ACTIONS = [
  "alignLeft",
  "alignCenter",
  "alignRight",
  "alignTop",
  "alignMiddle",
  "alignBottom",
  "spreadAcross",
  "spreadDown",
] as const;

function SelectionItems() {
  const canCrop = useEditor((state) => isAvailable("crop", state));
  const isLocked = useEditor(({ layers, selection }) => layers.rows(selection).every((row) => row.locked));
  const isHidden = useEditor(({ layers, selection }) => layers.rows(selection).every((row) => row.hidden));
  const hasSlide = useEditor(({ layers, selection }) => layers.rows(selection).some(isArtboard));
  const hasMaster = useEditor(({ layers, selection }) => selection.some((id) => layers.artboardOf(id)?.master));
  const conversion = useEditor((state) => (["toChart", "toTable", "toLayers"] as const).find((id) => isAvailable(id, state)));
  return (
    <>
      <ActionItems actions={["copy", "cut", "paste", "duplicate", "remove"]} />
      <MenuSeparator />
      {conversion && <ActionItem action={conversion} />}
      <ActionItems actions={["group", "ungroup", "addLayout", "removeLayout"]} />
      <SubmenuTrigger>
        <MenuItem>Arrange</MenuItem>
        <Menu aria-label="Arrange">
          <ActionItems actions={["front", "forward", "backward", "back"]} />
          <MenuSeparator />
          <ActionItems actions={["flipHorizontal", "flipVertical"]} />
        </Menu>
      </SubmenuTrigger>
      <SubmenuTrigger>
        <MenuItem>Align</MenuItem>
        <Menu aria-label="Align">
          <ActionItems actions={ALIGN_ACTIONS} />
        </Menu>
      </SubmenuTrigger>
      <MenuSeparator />
      {canCrop && <ActionItem action="crop" />}
      <ActionItem action="rename" />
      <ActionItem action="lock" label={isLocked ? "Unlock" : "Lock"} />
      <ActionItem action="hide" label={isHidden ? "Show" : "Hide"} />
      <MenuSeparator />
      {hasSlide && <ActionItems actions={["nextArtboard", "makeMaster"]} />}
      {hasMaster && <ActionItem action="resetToMaster" />}
      <ActionItem action="zoomSelection" />
    </>
  );
}

/** The menu for the selection, at a point of the nearest positioned ancestor. */
export function CanvasMenu({ at, onClose }: { at: Point; onClose(): void }) {
  const anchor = useRef<HTMLSpanElement>(null);
  const hasSelection = useEditor((state) => state.selection.length > 0);
  const canEdit = useEditor((state) => state.canEditLayers);
  return (
    <>
      <span ref={anchor} style={{ position: "absolute", left: at.x, top: at.y }} />
      <Menu
        aria-label="Layer actions"
        autoFocus
        placement="bottom start"
        onClose={onClose}
        popover={{ triggerRef: anchor, isOpen: true, onOpenChange: onClose }}
      >
        {canEdit && hasSelection ? (
          <SelectionItems />
        ) : (
          <ActionItems
            actions={
              canEdit
                ? ["paste", "nextArtboard", "tidySlides", "selectAll", "zoomFit", "panels"]
                : ["copy", "selectAll", "zoomSelection", "zoomFit", "panels"]
            }
          />
        )}
      </Menu>
    </>
  );
}
