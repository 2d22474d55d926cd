import { create } from "zustand";
import { Button } from "./button";
import { Dialog, DialogActions } from "./dialog";

interface Question {
  title: string;
  message: string;
  /** The verb on the confirming button. */
  action: string;
  danger?: boolean;
}

const useQuestion = create<{ open?: Question & { answer: (confirmed: boolean) => void } }>(() => ({}));

/** Asks in a dialog, and resolves to whether the person went ahead. */
export function askToConfirm(question: Question): Promise<boolean> {
  useQuestion.getState().open?.answer(false);
  return new Promise((resolve) => {
    const answer = (confirmed: boolean) => {
      useQuestion.setState({ open: undefined });
      resolve(confirmed);
    };
    useQuestion.setState({ open: { ...question, answer } });
  });
}

export function ConfirmHost() {
  const open = useQuestion((state) => state.open);
  if (!open) return null;
  return (
    <Dialog role="alertdialog" title={open.title} description={open.message} onClose={() => open.answer(false)}>
      <DialogActions>
        <Button slot="close" autoFocus={open.danger}>
          Cancel
        </Button>
        <Button variant={open.danger ? "danger" : "primary"} autoFocus={!open.danger} onPress={() => open.answer(true)}>
          {open.action}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
