import { queryOptions, useQuery } from "@tanstack/react-query";
import { act } from "../../api/actions";
import { api, unwrap } from "../../api/client";
import { Button, Notice, Switch } from "../../ui";

const policyQuery = queryOptions({ queryKey: ["agent-policy"], queryFn: () => unwrap(api.GET("/api/v1/policy/agents")) });

function setPaused(paused: boolean) {
  return act(() => unwrap(api.PUT("/api/v1/policy/agents", { body: { paused } })));
}

export function PauseAllSwitch() {
  const policy = useQuery(policyQuery).data;
  return (
    <Switch isSelected={policy?.paused ?? false} isDisabled={!policy} onChange={setPaused}>
      Pause all agents
    </Switch>
  );
}

export function PausedNotice() {
  if (!useQuery(policyQuery).data?.paused) return null;
  const resume = (
    <Button dense onPress={() => setPaused(false)}>
      Resume agents
    </Button>
  );
  return (
    <Notice tone="warning" action={resume}>
      Every agent in the workspace is paused. They can read, but their edits are refused.
    </Notice>
  );
}
