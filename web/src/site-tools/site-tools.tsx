import { useEffect } from "react";
import type { ModelContext } from "./register";

/** Offers this page's actions to the browser's own agent (WebMCP) for as long as it is rendered. */
export function SiteTools() {
  useEffect(() => {
    const context = (document as { modelContext?: ModelContext }).modelContext;
    if (!context || window.top !== window) return;
    const mounted = new AbortController();
    import("./register").then(({ registerSiteTools }) => registerSiteTools(context, mounted.signal));
    return () => mounted.abort();
  }, []);
  return null;
}
