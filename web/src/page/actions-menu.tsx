import { Ellipsis } from "lucide-react";
import { type MouseEvent, type ReactNode, useState } from "react";
import { IconButton, Menu, MenuTrigger } from "../ui";

interface ActionsMenuProps {
  name: string;
  className?: string;
  isOpen?: boolean;
  onOpenChange?: (isOpen: boolean) => void;
  children: ReactNode;
}

/** The "…" menu of a row or a card. */
export function ActionsMenu({ name, className, children, ...trigger }: ActionsMenuProps) {
  return (
    <MenuTrigger {...trigger}>
      <IconButton icon={Ellipsis} label={`Actions for ${name}`} dense className={className} />
      <Menu placement="bottom end">{children}</Menu>
    </MenuTrigger>
  );
}

/** Lets a right click on a card open its `ActionsMenu`. */
export function useContextMenu() {
  const [isOpen, onOpenChange] = useState(false);
  function onContextMenu(event: MouseEvent) {
    event.preventDefault();
    onOpenChange(true);
  }
  return { isOpen, onOpenChange, onContextMenu };
}
