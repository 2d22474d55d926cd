import { FolderOpen, Import } from "lucide-react";
import { FileTrigger } from "react-aria-components";
import { FileButton } from "../../page/file-button";
import { IconButton } from "../../ui";

export function ImportButtons({ onFiles }: { onFiles: (files: File[]) => void }) {
  return (
    <>
      <FileButton icon={Import} accept={[".json", ".tokens", ".zip"]} multiple onFiles={onFiles}>
        Import tokens
      </FileButton>
      <FileTrigger acceptDirectory onSelect={(files) => files && onFiles([...files])}>
        <IconButton icon={FolderOpen} label="Import a folder of tokens" />
      </FileTrigger>
    </>
  );
}
