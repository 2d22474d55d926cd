import { Fragment, type ReactNode } from "react";
import { create } from "zustand";

const useDialog = create<{ key: number; dialog?: ReactNode }>(() => ({ key: 0 }));

/** Opens a dialog in place of any other. It outlives the row or menu that asked for it, which a refresh may remove. */
export function showDialog(render: (close: () => void) => ReactNode) {
  const key = useDialog.getState().key + 1;
  const close = () => useDialog.setState((state) => (state.key === key ? { dialog: undefined } : state));
  useDialog.setState({ key, dialog: render(close) });
}

export function DialogHost() {
  const { key, dialog } = useDialog();
  return <Fragment key={key}>{dialog}</Fragment>;
}
