import type { ReactNode } from "react";
import { Tooltip as AriaTooltip, type TooltipProps as AriaTooltipProps, TooltipTrigger } from "react-aria-components";
import styles from "./overlay.module.css";

export interface TooltipProps {
  label: ReactNode;
  shortcut?: string;
  placement?: AriaTooltipProps["placement"];
  /** A React Aria control, or anything else inside `<Focusable>`. */
  children: ReactNode;
}

export function Tooltip({ label, shortcut, placement = "bottom", children }: TooltipProps) {
  return (
    <TooltipTrigger delay={500} closeDelay={0}>
      {children}
      <AriaTooltip className={styles.tooltip} placement={placement} offset={6}>
        {label}
        {shortcut && <kbd>{shortcut}</kbd>}
      </AriaTooltip>
    </TooltipTrigger>
  );
}
