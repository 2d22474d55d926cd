import {
  Circle,
  Frame,
  Hand,
  Image,
  type LucideIcon,
  MessageCircle,
  MousePointer2,
  MoveUpRight,
  Slash,
  Square,
  Type,
} from "lucide-react";
import { Toolbar as AriaToolbar, Separator } from "react-aria-components";
import { actionOf } from "../actions/actions";
import { focusCanvas } from "../actions/focus";
import { ActionButton } from "../actions/menus";
import { InsertButtons } from "../data/insert-buttons";
import { type Tool, useEditor, useRoom } from "../room";
import styles from "./workbench.module.css";

function ToolButton({ tool, icon }: { tool: Tool; icon: LucideIcon }) {
  const room = useRoom();
  const isSelected = useEditor((state) => state.tool === tool);
  const choose = () => {
    actionOf(tool).run(room);
    focusCanvas();
  };
  return <ActionButton action={tool} icon={icon} placement="top" isSelected={isSelected} onPress={choose} />;
}

export function Toolbar() {
  const canEdit = useEditor((state) => state.canEditLayers);
  return (
    <AriaToolbar aria-label="Tools" className={styles.toolbar}>
      <ToolButton tool="select" icon={MousePointer2} />
      <ToolButton tool="hand" icon={Hand} />
      <ToolButton tool="comment" icon={MessageCircle} />
      {canEdit && (
        <>
          <Separator orientation="vertical" />
          <ToolButton tool="artboard" icon={Frame} />
          <ToolButton tool="text" icon={Type} />
          <ToolButton tool="rectangle" icon={Square} />
          <ToolButton tool="ellipse" icon={Circle} />
          <ToolButton tool="line" icon={Slash} />
          <ToolButton tool="arrow" icon={MoveUpRight} />
          <ActionButton action="picture" icon={Image} placement="top" />
          <InsertButtons />
        </>
      )}
    </AriaToolbar>
  );
}
