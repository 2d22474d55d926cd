import { useInfiniteQuery } from "@tanstack/react-query";
import { act } from "../api/actions";
import { api, type Schemas, unwrap } from "../api/client";
import { Loaded } from "../page/loaded";
import { Muted } from "../page/page";
import { Badge, Button, Dialog, RelativeTime, toast } from "../ui";
import { restoreVersion } from "./design-system";
import styles from "./design-system.module.css";

type Version = Schemas["DesignSystemVersion"];

const PAGE_SIZE = 50;
const DEFAULT: Version = { version: 0, changes: [], restores: null, createdAt: null, createdByName: null };

function useVersions(id: string) {
  return useInfiniteQuery({
    queryKey: ["design-system-versions", id],
    queryFn: ({ pageParam: offset }) =>
      unwrap(
        api.GET("/api/v1/projects/{id}/design-system/versions", {
          params: { path: { id }, query: { offset, limit: PAGE_SIZE } },
        }),
      ),
    initialPageParam: 0,
    getNextPageParam: ({ nextOffset }) => nextOffset,
    select: ({ pages }) => pages.flatMap(({ versions }) => versions),
  });
}

const nameOf = (version: number) => (version === 0 ? "the default" : `version ${version}`);

function linesOf({ version, changes, restores }: Version): string[] {
  if (version === 0) return ["Easel’s own design system, which every project starts with"];
  if (changes.length === 0) return ["As it was when versions began to be kept"];
  return restores === null ? changes : [`Went back to ${nameOf(restores)}`, ...changes];
}

export function VersionsDialog({
  projectId,
  canChange,
  onClose,
}: {
  projectId: string;
  canChange: boolean;
  onClose: () => void;
}) {
  const query = useVersions(projectId);
  const newest = query.data?.[0]?.version ?? 0;
  const goBack = (version: number) =>
    act(() => restoreVersion(projectId, version, newest).then(() => toast(`Went back to ${nameOf(version)}`)));
  const item = (it: Version) => (
    <li key={it.version}>
      <div>
        <h3>{it.version === 0 ? "The default" : `Version ${it.version}`}</h3>
        {it.createdAt && (
          <Muted>
            {it.createdByName} · <RelativeTime time={it.createdAt} />
          </Muted>
        )}
      </div>
      <ul>
        {[...new Set(linesOf(it))].map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      {it.version === newest && <Badge tone="accent">Current</Badge>}
      {it.version !== newest && canChange && (
        <Button dense aria-label={`Go back to ${nameOf(it.version)}`} onPress={() => goBack(it.version)}>
          Go back
        </Button>
      )}
    </li>
  );
  return (
    <Dialog title="Versions" description="Going back makes a new version, so nothing is lost." size="large" onClose={onClose}>
      <Loaded query={query}>
        {(versions) => (
          <ol aria-label="Versions" className={styles.versions}>
            {(query.hasNextPage ? versions : [...versions, DEFAULT]).map(item)}
          </ol>
        )}
      </Loaded>
      {query.hasNextPage && (
        <Button isPending={query.isFetchingNextPage} onPress={() => query.fetchNextPage()}>
          Show older versions
        </Button>
      )}
    </Dialog>
  );
}
