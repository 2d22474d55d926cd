import { queryOptions } from "@tanstack/react-query";
import { api, type Schemas, unwrap } from "../../api/client";
import { refusalOf } from "../../page/loaded";

export type AgentReport = Schemas["AgentActivity"];
export type AgentRow = AgentReport["agents"][number];

const REFRESH_MILLISECONDS = 15_000;

/** Refreshes while its page is open and visible, until the server refuses. */
export function agentReportQuery(days: number) {
  return queryOptions({
    queryKey: ["agent-report", days],
    queryFn: () => unwrap(api.GET("/api/v1/agents/activity", { params: { query: { days } } })),
    refetchInterval: ({ state }) => (refusalOf(state.error) ? false : REFRESH_MILLISECONDS),
    refetchOnWindowFocus: ({ state }) => !refusalOf(state.error),
  });
}
