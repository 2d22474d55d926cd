import { CircleAlert, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { ProgressBar } from "react-aria-components";
import { cx } from "./class-names";
import styles from "./status.module.css";

export type Tone = "neutral" | "accent" | "agent" | "success" | "warning" | "danger";

export function Spinner({ label = "Loading" }: { label?: string }) {
  return <ProgressBar isIndeterminate aria-label={label} className={styles.spinner} />;
}

/** Fills its container. It fades in late, so that a quick load shows no flash. */
export function Loading({ label }: { label?: string }) {
  return (
    <div className={styles.loading}>
      <Spinner label={label} />
    </div>
  );
}

/** `fraction` runs from 0 to 1. */
export function Progress({ label, fraction }: { label: string; fraction: number }) {
  return (
    <ProgressBar aria-label={label} value={fraction} maxValue={1} className={styles.progress}>
      {({ percentage }) => <div style={{ width: `${percentage}%` }} />}
    </ProgressBar>
  );
}

export function Badge({ tone = "neutral", dot, children }: { tone?: Tone; dot?: boolean; children: ReactNode }) {
  return <span className={cx(styles.badge, styles[tone], dot && styles.dot)}>{children}</span>;
}

const NOTICE_ICONS = { neutral: Info, warning: TriangleAlert, danger: CircleAlert };

export function Notice(props: { tone?: keyof typeof NOTICE_ICONS; action?: ReactNode; children: ReactNode }) {
  const { tone = "neutral", action, children } = props;
  const Icon = NOTICE_ICONS[tone];
  return (
    <div role={tone === "danger" ? "alert" : "status"} className={cx(styles.notice, styles[tone])}>
      <Icon aria-hidden />
      <div>{children}</div>
      {action}
    </div>
  );
}

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** One sentence on why it is empty, or what to do. */
  children?: ReactNode;
  action?: ReactNode;
  dense?: boolean;
}

export function EmptyState({ icon: Icon, title, children, action, dense }: EmptyStateProps) {
  return (
    <div className={cx(styles.empty, dense && styles.dense)}>
      <span className={styles.emptyIcon}>
        <Icon aria-hidden />
      </span>
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {action && <div className={styles.emptyAction}>{action}</div>}
    </div>
  );
}
