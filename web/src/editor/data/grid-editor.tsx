import { useLayoutEffect } from "react";
import { useStore } from "zustand";
import { focusCanvas } from "../actions/focus";
import { useFocus } from "../canvas/typing/use-focus";
import { type Typing, useRoom } from "../room";
import { ChartSheet } from "./chart-sheet";
import { OpenGrid, openGridStore } from "./open-grid";
import { TableSheet } from "./table-sheet";

/** Editing the cells of a table or a chart. */
export function GridEditor({ typing }: { typing: Typing }) {
  const room = useRoom();
  const open = useStore(openGridStore, (state) => state.open);
  useLayoutEffect(() => {
    const row = room.state.layers.get(typing.id);
    if (!row) return undefined;
    const opened = new OpenGrid(room, row);
    const end = opened.start();
    openGridStore.setState({ open: opened });
    return () => {
      end();
      openGridStore.setState({ open: undefined });
      queueMicrotask(() => document.activeElement === document.body && focusCanvas());
    };
  }, [room, typing.id]);
  return open?.state.row.id === typing.id && <OpenSheet open={open} typing={typing} />;
}

function OpenSheet({ open, typing }: { open: OpenGrid; typing: Typing }) {
  const kind = useStore(open.store, ({ row }) => row.kind);
  useFocus(open);
  return kind === "table" ? <TableSheet open={open} at={typing.at} /> : <ChartSheet open={open} />;
}
