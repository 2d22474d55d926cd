import { toastError } from "../ui";
import { queryClient } from "./query-client";

/** Loads again whatever is on screen. Screens hold few queries, so this is cheap and nothing stays stale. */
export function refresh(): Promise<void> {
  return queryClient.invalidateQueries();
}

/** Runs a change that has no form of its own: refreshes the screen, or says in a toast why it failed. */
export async function act(change: () => Promise<unknown>): Promise<void> {
  try {
    await change();
  } catch (error) {
    toastError(error);
  }
  await refresh();
}
