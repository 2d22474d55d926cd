import { useEffect, useState } from "react";
import { useStore } from "zustand";
import { Loading, toast } from "../ui";
import { Canvas } from "./canvas/canvas";
import { Workbench } from "./panels/workbench";
import { EditorSession, SessionContext } from "./session";
import { dialRoom } from "./session/browser-socket";

export default function EditorPage({ sessionId }: { sessionId: string }) {
  const [session] = useState(() => new EditorSession(sessionId, dialRoom(sessionId)));
  const hasJoined = useStore(session.store, (state) => state.you !== null);

  useEffect(() => {
    session.open();
    return () => session.close();
  }, [session]);
  useEffect(() => session.onNotice(toast), [session]);

  if (!hasJoined) return <Loading label="Opening the document" />;
  return (
    <SessionContext value={session}>
      <Workbench>
        <Canvas />
      </Workbench>
    </SessionContext>
  );
}
