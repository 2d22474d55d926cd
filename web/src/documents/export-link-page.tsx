import { useEffect } from "react";
import { navigate } from "wouter/use-browser-location";
import { documentPath } from "../projects/paths";

/** A link to an export comes back here from signing in. Starts that download, and opens its document. */
export function ExportLinkPage({ params: { documentId } }: { params: { documentId: string } }) {
  useEffect(() => {
    if (!location.pathname.startsWith("/api/")) return;
    Object.assign(document.createElement("a"), { href: location.href, download: "" }).click();
    navigate(documentPath(documentId), { replace: true });
  }, [documentId]);
  return null;
}
