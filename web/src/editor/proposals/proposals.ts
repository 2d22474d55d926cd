/** Keeps the waiting proposals current, and settles them. */

import { queryOptions, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, byId, unwrap } from "../../api/client";
import { askToConfirm, count, toast, toastError } from "../../ui";
import { keptSentence, takeBackStep } from "../panels/history/going-back";
import { type EditorSession, useEditor, useSession } from "../session";
import { useReloadOn } from "../use-reload";
import { changedBy, type Decision, type Proposal, type Step } from "./steps";

const NONE: Proposal[] = [];

function proposalsQuery(id: string) {
  return queryOptions({
    queryKey: ["proposals", id],
    queryFn: async () => (await unwrap(api.GET("/api/v1/sessions/{id}/proposals", byId(id)))).proposals,
    staleTime: Number.POSITIVE_INFINITY,
  });
}

export const useProposals = (): Proposal[] => useQuery(proposalsQuery(useSession().id)).data ?? NONE;

export function useReviewed(): Proposal | undefined {
  const proposalId = useEditor((state) => state.review?.proposalId);
  return useProposals().find(({ id }) => id === proposalId);
}

/** Reads the proposals again when they change, and after any step, which may overtake one. The canvas follows. */
export function useCurrentProposals(): Proposal[] {
  const session = useSession();
  const query = proposalsQuery(session.id);
  const { data: proposals = NONE, dataUpdatedAt } = useQuery(query);
  useReloadOn(
    useEditor((state) => `${state.proposalChanges} ${proposals.length > 0 && state.revision}`),
    query.queryKey,
  );
  useEffect(() => {
    const { review } = session.state;
    if (!review || dataUpdatedAt === 0) return;
    session.review(proposals.some(({ id }) => id === review.proposalId) ? review : null);
  }, [session, proposals, dataUpdatedAt]);
  return proposals;
}

export function startReview(session: EditorSession, proposal: Proposal): void {
  session.setView({ arePanelsHidden: false, tool: "select" });
  session.select([]);
  session.review({ proposalId: proposal.id, side: "after" });
}

/** Shows where steps take effect, with their artboards, which is what a person needs to judge them. */
export function revealSteps(session: EditorSession, steps: readonly Step[]): void {
  const { layers } = session.state;
  session.reveal(changedBy(steps).map((id) => layers.artboardOf(id)?.id ?? id));
}

function confirmRejection(steps: readonly Step[]): Promise<boolean> {
  const message = "The design stays as it is. Rejected suggestions cannot be brought back.";
  return askToConfirm({ title: `Reject ${count(steps.length, "suggestion")}?`, message, action: "Reject", danger: true });
}

/** Names the steps even when they are all, so that one which arrives meanwhile is not accepted unseen. */
export async function settle(
  session: EditorSession,
  proposal: Proposal,
  decision: Decision,
  steps: readonly Step[],
): Promise<void> {
  if (decision === "reject" && steps.length > 1 && !(await confirmRejection(steps))) return;
  try {
    const settled = await unwrap(
      api.POST(`/api/v1/sessions/{id}/proposals/{proposalId}/${decision}`, {
        params: { path: { id: session.id, proposalId: proposal.id } },
        body: { steps: steps.map(({ id }) => id) },
      }),
    );
    const done = `${decision === "accept" ? "Accepted" : "Rejected"} ${count(settled.steps.length, "suggestion")}.`;
    const undo = { label: "Undo", onPress: () => takeBackStep(session, settled.revision) };
    toast(`${done} ${keptSentence(session.liveLayers, settled.kept)}`.trim(), settled.changed ? undo : undefined);
  } catch (error) {
    toastError(error);
  }
}
