import type { ReactNode } from "react";
import styles from "./controls.module.css";

interface SectionProps {
  title: string;
  /** Small buttons beside the title. */
  actions?: ReactNode;
  children?: ReactNode;
}

/** A titled group of controls in a side panel. */
export function Section({ title, actions, children }: SectionProps) {
  return (
    <section aria-label={title} className={styles.section}>
      <div className={styles.sectionHeader}>
        <h2>{title}</h2>
        {actions}
      </div>
      {children}
    </section>
  );
}

/** Controls side by side. Fields share the width; icon buttons keep their own. */
export function ControlRow({ children }: { children: ReactNode }) {
  return <div className={styles.row}>{children}</div>;
}
