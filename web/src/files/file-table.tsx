import { Download, FolderInput, Info, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "react-aria-components";
import { useMe } from "../account/session";
import { act } from "../api/actions";
import { ApiError } from "../api/client";
import { ActionsMenu } from "../page/actions-menu";
import { showDialog } from "../page/dialogs";
import { Identity, Muted, Row } from "../page/page";
import { type Column, PagedTable } from "../page/table";
import { askWhereToMoveFile } from "../projects/move-dialog";
import { askToConfirm, Badge, byteSize, MenuItem, MenuSeparator, RelativeTime, toast } from "../ui";
import { FileDialog } from "./file-dialog";
import { FilePreview, formatOf } from "./file-preview";
import { deleteFile, fileUrl, type Shelf, type StoredFile } from "./files";
import styles from "./files.module.css";

export interface ShelfAccess {
  shelf: Shelf;
  canUpload: boolean;
  /** May change and delete other people's files too. */
  canManage: boolean;
}

interface FileTableProps extends ShelfAccess {
  files: StoredFile[];
  folderNameOf?: (file: StoredFile) => string | undefined;
  empty: ReactNode;
}

export function FileTable({ shelf, canUpload, canManage, files, folderNameOf, empty }: FileTableProps) {
  const me = useMe();
  const canChange = (file: StoredFile) => canUpload && (canManage || file.createdBy === me.sub);
  const open = (file: StoredFile) =>
    showDialog((close) => <FileDialog shelf={shelf} file={file} canChange={canChange(file)} onClose={close} />);

  async function remove(file: StoredFile) {
    const question = { title: `Delete ${file.name}?`, message: "This cannot be undone.", action: "Delete", danger: true };
    if (!(await askToConfirm(question))) return;
    await act(async () => {
      try {
        await deleteFile(shelf, file.id);
      } catch (error) {
        if (!(error instanceof ApiError && error.code === "FILE_IN_USE" && canManage)) throw error;
        const message = "Documents keep their own copy of the picture, but it can no longer be placed anew.";
        if (!(await askToConfirm({ title: `${file.name} is in use`, message, action: "Delete anyway", danger: true }))) return;
        await deleteFile(shelf, file.id, { force: true });
      }
      toast(`Deleted ${file.name}`);
    });
  }

  const menu = (file: StoredFile) => (
    <ActionsMenu name={file.name}>
      <MenuItem icon={Info} onAction={() => open(file)}>
        Details and rights
      </MenuItem>
      <MenuItem icon={Download} href={fileUrl(shelf, file.id)} download>
        Download
      </MenuItem>
      {canUpload && "id" in shelf && (
        <MenuItem icon={FolderInput} onAction={() => askWhereToMoveFile(shelf.id, file)}>
          Move to…
        </MenuItem>
      )}
      {canChange(file) && (
        <>
          <MenuSeparator />
          <MenuItem icon={Trash2} danger onAction={() => remove(file)}>
            Delete
          </MenuItem>
        </>
      )}
    </ActionsMenu>
  );

  const columns: Column<StoredFile>[] = [
    {
      title: "File",
      sortKey: ({ name }) => name,
      cell: (file) => (
        <Button className={styles.open} onPress={() => open(file)}>
          <Identity
            picture={<FilePreview shelf={shelf} file={file} />}
            name={file.name}
            detail={[formatOf(file), folderNameOf?.(file)].filter(Boolean).join(" · in ")}
          />
        </Button>
      ),
    },
    { title: "Rights", cell: (file) => <Rights file={file} /> },
    {
      title: "Added",
      kind: "time",
      sortKey: ({ createdAt }) => createdAt,
      cell: ({ createdAt, createdByName }) => (
        <>
          <RelativeTime time={createdAt} /> by {createdByName}
        </>
      ),
    },
    { title: "Size", kind: "number", sortKey: ({ size }) => size, cell: ({ size }) => <Muted>{byteSize(size)}</Muted> },
    { title: "Actions", kind: "actions", cell: menu },
  ];
  return (
    <PagedTable
      label="Files"
      columns={columns}
      items={files}
      keyOf={({ id }) => id}
      initialSort={{ title: "Added", descending: true }}
      empty={empty}
    />
  );
}

function Rights({ file }: { file: StoredFile }) {
  const { license, rights, attribution, aiDisclosure } = file.provenance;
  const terms = license ?? rights;
  return (
    <Row>
      <span className={styles.terms}>{terms ?? <Muted>Not stated</Muted>}</span>
      {attribution && <Badge>Needs credit</Badge>}
      {aiDisclosure && aiDisclosure !== "none" && <Badge tone="agent">AI-{aiDisclosure}</Badge>}
    </Row>
  );
}
