import { Loading } from "../ui";

export default function EditorPage({ sessionId }: { sessionId: string }) {
  return <Loading label={`Opening ${sessionId}`} />;
}
