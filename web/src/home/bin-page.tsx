import { useInfiniteQuery } from "@tanstack/react-query";
import { Trash2, Undo2 } from "lucide-react";
import { navigate } from "wouter/use-browser-location";
import { act } from "../api/actions";
import { type DocumentEntry, myDocumentsQuery, restoreDocument } from "../documents/documents";
import { Loaded } from "../page/loaded";
import { Identity, Muted, Page } from "../page/page";
import { ShowMore } from "../page/show-more";
import { type Column, Table } from "../page/table";
import { documentPath } from "../projects/paths";
import { Button, EmptyState, RelativeTime, toast } from "../ui";

async function restore({ id, label, projectName }: DocumentEntry) {
  await restoreDocument(id);
  toast(`Restored ${label} to ${projectName}`, { label: "Open", onPress: () => navigate(documentPath(id)) });
}

const COLUMNS: Column<DocumentEntry>[] = [
  { title: "Document", cell: ({ label, updatedByName }) => <Identity name={label} detail={`Last edited by ${updatedByName}`} /> },
  { title: "Project", cell: ({ projectName }) => <Muted>{projectName}</Muted> },
  { title: "Deleted", kind: "time", cell: ({ deletedAt }) => deletedAt && <RelativeTime time={deletedAt} /> },
  {
    title: "Actions",
    kind: "actions",
    cell: (entry) =>
      entry.canEdit && (
        <Button dense icon={Undo2} aria-label={`Restore ${entry.label}`} onPress={() => act(() => restore(entry))}>
          Restore
        </Button>
      ),
  },
];

export function BinPage() {
  const documents = useInfiniteQuery(myDocumentsQuery({ inBin: true }));
  const empty = (
    <EmptyState icon={Trash2} title="The bin is empty">
      A document that is moved to the bin waits here.
    </EmptyState>
  );
  return (
    <Page title="Bin" description="A restored document goes back to its project, with its whole history.">
      <Loaded query={documents}>
        {(found) => (found.length > 0 ? <Table label="Bin" columns={COLUMNS} items={found} keyOf={({ id }) => id} /> : empty)}
      </Loaded>
      <ShowMore query={documents} />
    </Page>
  );
}
