import { type RefObject, useLayoutEffect } from "react";
import type { EditorSession } from "../session";

/** A reload returns to where this tab was looking; any other opening fits the page. */
function showFirstView(session: EditorSession): void {
  const { pageId, camera } = JSON.parse(sessionStorage.getItem(`easel-view-${session.id}`) ?? "{}");
  if (camera) {
    session.showPage(pageId);
    session.setCamera(camera);
  } else session.zoomToFit();
}

/** Keeps the session told of how large the canvas is. */
export function useViewport(session: EditorSession, element: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const canvas = element.current;
    if (!canvas) return;
    const measure = () => session.setView({ viewport: { w: canvas.clientWidth, h: canvas.clientHeight } });
    const remember = () => {
      const { pageId, camera } = session.state;
      sessionStorage.setItem(`easel-view-${session.id}`, JSON.stringify({ pageId, camera }));
    };
    measure();
    showFirstView(session);
    const observer = new ResizeObserver(measure);
    observer.observe(canvas);
    window.addEventListener("pagehide", remember);
    return () => {
      observer.disconnect();
      window.removeEventListener("pagehide", remember);
    };
  }, [session, element]);
}
