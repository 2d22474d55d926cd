import { Check, ChevronRight, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import {
  Menu as AriaMenu,
  MenuItem as AriaMenuItem,
  MenuSection as AriaMenuSection,
  Header,
  Keyboard,
  type MenuItemProps,
  type MenuProps,
  type MenuSectionProps,
  Popover,
  type PopoverProps,
  Separator,
  Text,
} from "react-aria-components";
import { cx, type Styled } from "./class-names";
import styles from "./overlay.module.css";

export { MenuTrigger, SubmenuTrigger } from "react-aria-components";

/** Goes after a button inside `MenuTrigger`. A context menu passes `popover={{ triggerRef, isOpen, onOpenChange }}` instead. */
export function Menu(allProps: Styled<MenuProps<object>> & { placement?: PopoverProps["placement"]; popover?: PopoverProps }) {
  const { placement, popover, className, ...props } = allProps;
  return (
    <Popover placement={placement} offset={4} {...popover} className={styles.popover}>
      <AriaMenu {...props} className={cx(styles.list, styles.menu, className)} />
    </Popover>
  );
}

interface ItemProps extends Omit<MenuItemProps, "children" | "className"> {
  icon?: LucideIcon;
  shortcut?: string;
  danger?: boolean;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, shortcut, danger, children, ...props }: ItemProps) {
  return (
    <AriaMenuItem
      textValue={typeof children === "string" ? children : undefined}
      {...props}
      className={cx(styles.item, danger && styles.danger)}
    >
      {({ hasSubmenu, selectionMode }) => (
        <>
          {Icon && <Icon aria-hidden />}
          <Text slot="label" className={styles.itemText}>
            {children}
          </Text>
          {shortcut && <Keyboard className={styles.shortcut}>{shortcut}</Keyboard>}
          {selectionMode !== "none" && <Check aria-hidden className={styles.check} />}
          {hasSubmenu && <ChevronRight aria-hidden />}
        </>
      )}
    </AriaMenuItem>
  );
}

export function MenuSection({
  title,
  children,
  ...props
}: Omit<MenuSectionProps<object>, "children"> & { title: string; children: ReactNode }) {
  return (
    <AriaMenuSection {...props}>
      <Header className={styles.sectionTitle}>{title}</Header>
      {children}
    </AriaMenuSection>
  );
}

export function MenuSeparator() {
  return <Separator className={styles.separator} />;
}
