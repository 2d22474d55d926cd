/** The controls for tables, charts and icons. They are no part of the editor's opening. */

import { type ComponentProps, useEffect } from "react";
import { create } from "zustand";
import { Loading } from "../../ui";
import { useRoom } from "../room";
import type * as Parts from "./parts";

/** They are fetched unasked after this long, so that they are there without a connection too. */
const PREFETCH_MS = 3000;
const FAILURE = "The controls for tables, charts and icons could not be loaded. Check the connection, and reload the page.";

const useLoaded = create<{ parts?: typeof Parts }>(() => ({}));

async function load(): Promise<void> {
  useLoaded.setState({ parts: await import("./parts") });
}

export function usePrefetchedParts(): void {
  useEffect(() => {
    const timer = setTimeout(() => navigator.onLine && load().catch(() => {}), PREFETCH_MS);
    return () => clearTimeout(timer);
  }, []);
}

function useParts(onFailure?: () => void) {
  const room = useRoom();
  const parts = useLoaded((state) => state.parts);
  useEffect(() => {
    if (parts) return;
    load().catch(() => {
      room.notify(FAILURE);
      onFailure?.();
    });
  }, [room, parts]);
  return parts;
}

export function GridEditor(props: ComponentProps<typeof Parts.GridEditor>) {
  const room = useRoom();
  const parts = useParts(() => room.setView({ typing: null }));
  return parts && <parts.GridEditor {...props} />;
}

export function FigureSections(props: ComponentProps<typeof Parts.FigureSections>) {
  const parts = useParts();
  return parts && <parts.FigureSections {...props} />;
}

export function IconPicker(props: ComponentProps<typeof Parts.IconPicker>) {
  const parts = useParts();
  return parts ? <parts.IconPicker {...props} /> : <Loading />;
}

export function QrForm(props: ComponentProps<typeof Parts.QrForm>) {
  const parts = useParts();
  return parts ? <parts.QrForm {...props} /> : <Loading />;
}
