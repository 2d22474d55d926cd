import { showDialog } from "../../page/dialogs";
import { Button, Dialog, DialogActions } from "../../ui";
import styles from "./conversion-report.module.css";

/** Says what of an SVG did not become editable layers. */
export function showConversionReport(report: readonly string[]): void {
  showDialog((close) => (
    <Dialog
      title="Converted to layers"
      description="You can edit all of it now, except as noted here."
      size="medium"
      onClose={close}
    >
      <ul aria-label="Report" className={styles.report}>
        {report.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      <DialogActions>
        <Button slot="close" variant="primary" autoFocus>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  ));
}
