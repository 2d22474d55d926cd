import { act } from "../api/actions";
import { ApiError } from "../api/client";
import { askToConfirm, toast } from "../ui";
import { deleteFile, type Shelf, type StoredFile } from "./files";

/** Asks first. If the file is in use, it says where, and lets a manager go ahead. */
export async function askToDeleteFile(shelf: Shelf, file: StoredFile, canManage: boolean) {
  const question = { title: `Delete ${file.name}?`, message: "This cannot be undone.", action: "Delete", danger: true };
  if (!(await askToConfirm(question))) return;
  await act(async () => {
    try {
      await deleteFile(shelf, file.id);
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "FILE_IN_USE" && canManage)) throw error;
      const warning = { title: `${file.name} is in use`, message: error.message, action: "Delete anyway", danger: true };
      if (!(await askToConfirm(warning))) return;
      await deleteFile(shelf, file.id, { force: true });
    }
    toast(`Deleted ${file.name}`);
  });
}
