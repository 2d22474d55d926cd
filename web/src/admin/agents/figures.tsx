import { Notice } from "../../ui";
import styles from "../admin.module.css";
import type { AgentReport } from "./report";

const FIGURES = {
  agentsUsed: "Agents used",
  toolCalls: "Tool calls",
  succeeded: "Succeeded",
  partial: "Partly accepted",
  rejected: "Rejected",
  connected: "In rooms now",
} as const;

type Figure = keyof typeof FIGURES;

export function Figures({ report, only = Object.keys(FIGURES) as Figure[] }: { report: AgentReport; only?: Figure[] }) {
  return (
    <dl className={styles.figures}>
      {only.map((figure) => (
        <div key={figure}>
          <dt data-outcome={figure}>{FIGURES[figure]}</dt>
          <dd>{report.summary[figure].toLocaleString("en")}</dd>
        </div>
      ))}
    </dl>
  );
}

export function CoverageNotice({ report: { truncated, inventoryTruncated, limits } }: { report: AgentReport }) {
  if (!truncated && !inventoryTruncated) return null;
  return (
    <Notice tone="warning">
      {truncated &&
        `This period has over ${limits.events.toLocaleString("en")} events. The figures count them all, but only the newest ${limits.timeline} are listed. `}
      {inventoryTruncated && `Only the ${limits.agents} most recent agents are listed. `}
      Shorten the period, or export the audit log for the whole record.
    </Notice>
  );
}
