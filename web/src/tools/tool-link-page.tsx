import { useMutation } from "@tanstack/react-query";
import { Unlink } from "lucide-react";
import { useEffect, useRef } from "react";
import { Redirect } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { refresh } from "../api/actions";
import { createDocument } from "../documents/documents";
import { inputsFromLink } from "../editor/panels/tool-form/tool-link";
import { documentPath } from "../projects/paths";
import { placeOrDrafts } from "../projects/projects";
import { EmptyState, LinkButton, Loading, messageOf } from "../ui";
import { listTools } from "./tools";

async function openTool(toolId: string, search: string) {
  const tool = (await listTools()).find(({ id }) => id === toolId);
  if (!tool) throw new Error(`This workspace has no tool called “${toolId}”.`);
  const inputs = await inputsFromLink(tool.inputs, search);
  const { id } = await createDocument(await placeOrDrafts(), { toolId, inputs, meta: { label: tool.name } });
  // The link leaves the history, so that Back or a reload does not make a second document.
  navigate(documentPath(id), { replace: true });
  await refresh();
}

/** Makes a document in my drafts from the inputs that a link carries, and opens it. */
export function ToolLinkPage({ toolId }: { toolId: string }) {
  const { mutate, error } = useMutation({ mutationFn: () => openTool(toolId, location.search) });
  const hasStarted = useRef(false);
  useEffect(() => {
    if (!hasStarted.current) mutate();
    hasStarted.current = true;
  }, [mutate]);
  if (!error) return <Loading label="Opening the tool" />;
  return (
    <EmptyState icon={Unlink} title="This link did not open" action={<LinkButton href="/">Go to Home</LinkButton>}>
      {messageOf(error)}
    </EmptyState>
  );
}

/** Sends a link of the form `/#/tool/<id>?…` on to `/t/<id>?…`. */
export function hashToolLink() {
  const rest = /^#\/tool\/(.+)/.exec(location.hash)?.[1];
  return rest === undefined ? undefined : <Redirect to={`/t/${rest}`} replace />;
}
