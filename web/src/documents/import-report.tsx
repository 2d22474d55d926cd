import { ArrowRight } from "lucide-react";
import { Button as AriaButton } from "react-aria-components";
import { navigate } from "wouter/use-browser-location";
import type { Schemas } from "../api/client";
import { AdoptTemplateButton, type ImportedTemplate } from "../masters/adopt-template";
import { showDialog } from "../page/dialogs";
import { documentPath } from "../projects/paths";
import { Button, count, Dialog, DialogActions, toast } from "../ui";
import styles from "./import-report.module.css";

type Line = Schemas["ReportLine"];

export interface Imported extends Pick<Schemas["ImportedSession"], "report" | "isTemplate"> {
  fileName: string;
  /** The document that holds the file's slides now. */
  documentId: string;
  /** Only for a PowerPoint file that has become a document of its own, in a project that the person manages. */
  template?: ImportedTemplate;
}

export function showImportReport(imported: Imported): void {
  showDialog((close) => <ImportReport imported={imported} onClose={close} />);
}

function ImportReport({ imported, onClose }: { imported: Imported; onClose(): void }) {
  const { fileName, documentId, report, template, isTemplate } = imported;

  function goTo(artboardId: string) {
    onClose();
    navigate(documentPath(documentId, artboardId));
    toast(`Imported ${fileName}`, { label: "Back to the report", onPress: () => showImportReport(imported), waits: true });
  }

  return (
    <Dialog
      title={`Imported ${fileName}`}
      description={`${count(report.length, "thing was", "things were")} changed or left out. The rest came in as it was.`}
      size="medium"
      isDismissable={false}
      onClose={onClose}
    >
      <ul aria-label="Report" className={styles.report}>
        {byArtboard(report).map(([artboardId, lines]) => (
          <li key={artboardId}>
            {artboardId ? (
              <AriaButton className={styles.entry} onPress={() => goTo(artboardId)}>
                <Lines lines={lines} />
                <ArrowRight aria-hidden />
              </AriaButton>
            ) : (
              <div className={styles.entry}>
                <Lines lines={lines} />
              </div>
            )}
          </li>
        ))}
      </ul>
      <DialogActions>
        {template && <AdoptTemplateButton template={template} isPrimary={isTemplate} />}
        <Button slot="close" variant={template && isTemplate ? undefined : "primary"} autoFocus>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  );
}

function byArtboard(report: Line[]): [string, Line[]][] {
  const groups = new Map<string, Line[]>();
  for (const line of report) groups.set(line.artboardId ?? "", [...(groups.get(line.artboardId ?? "") ?? []), line]);
  return [...groups];
}

/** One artboard's lines. A message that comes several times is counted. */
function Lines({ lines }: { lines: Line[] }) {
  const times = new Map<string, number>();
  for (const { message } of lines) times.set(message, (times.get(message) ?? 0) + 1);
  return (
    <>
      <strong>{lines[0]?.place ?? "Whole file"}</strong>
      <span className={styles.messages}>
        {[...times].map(([message, amount]) => (
          <span key={message}>
            {message} {amount > 1 && <small>{amount} times</small>}
          </span>
        ))}
      </span>
    </>
  );
}
