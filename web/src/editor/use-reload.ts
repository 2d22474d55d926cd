import type { QueryKey } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState } from "react";
import { queryClient } from "../api/query-client";

const REST_MS = 250;

/** Loads a query again whenever `version` changes. Loads never overlap or crowd, and the last change is never missed. */
export function useReloadOn(version: string, queryKey: QueryKey): void {
  const [loaded, setLoaded] = useState({ version: "", isResting: false });
  const reload = useEffectEvent(async () => {
    setLoaded({ version, isResting: true });
    // A first load that is under way may have missed the change, and would not be replaced.
    await queryClient.cancelQueries({ queryKey });
    await queryClient.invalidateQueries({ queryKey });
    setTimeout(() => setLoaded({ version, isResting: false }), REST_MS);
  });
  const isDue = !loaded.isResting && loaded.version !== version;
  useEffect(() => {
    if (isDue) reload();
  }, [isDue]);
}
